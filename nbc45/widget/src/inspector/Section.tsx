import { useShortened } from "../parts/useShortened";
import type { Section as Content } from "../session/messages";

/** A table with its remarks, as Python has worded them. */
export function Section({ title, head, rows, remarks }: Content) {
  const [shown, more] = useShortened(rows, 6);
  const cells = (Cell: "th" | "td", texts: string[]) =>
    texts.map((text, at) => (
      <Cell key={at} class={at ? "" : "wide"}>
        {text}
      </Cell>
    ));
  return (
    <>
      <h4>{title}</h4>
      <table>
        <thead>
          <tr>{cells("th", head)}</tr>
        </thead>
        <tbody>
          {shown.map((row, at) => (
            <tr key={at}>{cells("td", row)}</tr>
          ))}
        </tbody>
      </table>
      {more}
      <Remarks remarks={remarks} />
    </>
  );
}

export function Remarks({ remarks }: { remarks: string[] }) {
  return (
    <>
      {remarks.map((remark) => (
        <p class="muted" key={remark}>
          {remark}
        </p>
      ))}
    </>
  );
}

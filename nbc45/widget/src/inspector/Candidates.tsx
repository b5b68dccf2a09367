import { trn } from "../language";
import { useShortened } from "../parts/useShortened";
import type { Inspection } from "../session/messages";
import { Remarks } from "./Section";
import { Tie } from "./Tie";

/** The rest are behind a button that says how many there are. */
const FIRST_SHOWN = 4;

type Props = Omit<Inspection, "partners"> & { setFeature(feature: string): void };

export function Candidates({ explanation, sheet, setFeature }: Props) {
  const { head, rows, remarks } = sheet.candidates;
  const [shown, more] = useShortened(explanation.candidates, FIRST_SHOWN);
  const figuresOf = (cells: string[]) => cells.slice(2, -1);
  return (
    <>
      <Tie node={explanation.node} candidates={explanation.candidates} />
      <table class="choices">
        <thead>
          <tr>
            <th class="wide">{trn("{n} candidate", "{n} candidates", rows.length)}</th>
            {figuresOf(head).map((name) => (
              <th key={name}>{name}</th>
            ))}
          </tr>
        </thead>
        {shown.map(({ feature, test, verdict, chosen }, row) => (
          <tbody key={feature} class={feature === explanation.feature ? "current" : ""}>
            <tr>
              <td class="wide">
                <button
                  type="button"
                  title={test}
                  aria-pressed={feature === explanation.feature}
                  onClick={() => setFeature(feature)}
                >
                  {chosen ? <b>{feature}</b> : feature}
                </button>
              </td>
              {figuresOf(rows[row]).map((figure, at) => (
                <td key={at}>{figure || "–"}</td>
              ))}
            </tr>
            <tr>
              <td colSpan={head.length - 2} class={chosen ? "remark better" : "remark muted"}>
                {verdict}
              </td>
            </tr>
          </tbody>
        ))}
      </table>
      {more}
      <Remarks remarks={remarks} />
    </>
  );
}

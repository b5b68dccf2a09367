import { useState } from "preact/hooks";
import { tr } from "../language";
import { Answered, useAnswer } from "../parts/Answered";
import { Drawn } from "../parts/Drawn";
import type { PanelKind } from "./kind";

export const stability: PanelKind = {
  title: () => tr("Segments over time"),
  place: "analyse",
  Content: () => (
    <Answered answer={useAnswer("periods")}>{(columns) => <OverTime columns={columns} />}</Answered>
  ),
  wide: true,
};

/** `columns` come with the likeliest first, and null stands for the validation rows as one period. */
function OverTime({ columns }: { columns: (string | null)[] }) {
  const [at, setAt] = useState(0);
  return (
    <>
      <div class="actions">
        <label class="choice">
          {tr("Periods")}
          <select value={at} onChange={({ currentTarget }) => setAt(Number(currentTarget.value))}>
            {columns.map((name, position) => (
              <option key={name} value={position}>
                {name ?? tr("The validation rows as one")}
              </option>
            ))}
          </select>
        </label>
      </div>
      <Answered answer={useAnswer("stability", { by: columns[at] })}>
        {(html) => <Drawn html={html} />}
      </Answered>
      <p class="muted">
        {tr(
          "A column sorts the training and validation rows into periods. For later rows, use stability(X, y, by=…) in Python.",
        )}
      </p>
    </>
  );
}

import { useExplorer } from "../explorer";
import { count, percent, sum } from "../format";
import { tr } from "../language";
import { Answered, useAnswer } from "../parts/Answered";
import { Scroller } from "../parts/Scroller";
import { distinct } from "../text/distinct";
import type { PanelKind } from "./kind";

const TINTS = { least: 0.08, range: 0.32 };
/** With more classes, the cells are small and the headings stand upright. */
const ROOMY = 5;
const NAME_ROOM = 104;

export const confusion: PanelKind = {
  title: () => tr("Confusion matrix"),
  place: "analyse",
  Content: Confusion,
};

function Confusion() {
  const { rows_name } = useExplorer().session.headline.value;
  return (
    <Answered answer={useAnswer("confusion")}>
      {({ actual, predicted, counts }) => {
        const short = distinct([...predicted, ...actual], NAME_ROOM);
        return (
          <>
            <p class="muted">
              {rows_name === "validation"
                ? tr("Validation rows, by actual class (down) and predicted class (across).")
                : tr("Training rows, by actual class (down) and predicted class (across).")}
            </p>
            <Scroller name={tr("Confusion matrix")}>
              <table class={predicted.length > ROOMY ? "matrix dense" : "matrix"}>
                <thead>
                  <tr>
                    <th class="muted">{tr("actual")}</th>
                    {predicted.map((name, column) => (
                      <th key={name} scope="col" title={name}>
                        {short[column]}
                      </th>
                    ))}
                    <th class="muted">{tr("recall")}</th>
                  </tr>
                </thead>
                <tbody>
                  {actual.map((name, row) => (
                    <Row
                      key={name}
                      name={name}
                      short={short[predicted.length + row]}
                      counts={counts[row]}
                      hit={predicted.indexOf(name)}
                    />
                  ))}
                </tbody>
              </table>
            </Scroller>
          </>
        );
      }}
    </Answered>
  );
}

interface RowProps {
  name: string;
  short: string;
  counts: number[];
  hit: number;
}

function Row({ name, short, counts, hit }: RowProps) {
  const total = sum(counts);
  return (
    <tr>
      <th scope="row" title={name}>
        {short}
      </th>
      {counts.map((rows, column) => {
        const tint = percent(rows && TINTS.least + (TINTS.range * rows) / total, 1);
        const color = column === hit ? "var(--accent)" : "var(--worse)";
        const background = `color-mix(in srgb, ${color} ${tint}, transparent)`;
        return (
          <td key={column} class={rows ? "" : "muted"} style={{ background }}>
            {count(rows)}
          </td>
        );
      })}
      <td class="muted">{total ? percent((counts[hit] ?? 0) / total) : "–"}</td>
    </tr>
  );
}

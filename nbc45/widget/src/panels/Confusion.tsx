import { useExplorer } from "../explorer";
import { capitalized, count, percent, sum } from "../format";
import { Answered, useAnswer } from "../parts/Answered";
import { Scroller } from "../parts/Scroller";

const TINTS = { least: 0.08, range: 0.32 };
/** With more classes, the cells are small and the headings stand upright. */
const ROOMY = 5;

export function Confusion() {
  const { rows_name } = useExplorer().session.headline.value;
  return (
    <Answered answer={useAnswer("confusion")}>
      {({ actual, predicted, counts }) => (
        <>
          <p class="muted">
            {capitalized(rows_name)} rows, by actual class (down) and predicted class (across).
          </p>
          <Scroller name="Confusion matrix">
            <table class={predicted.length > ROOMY ? "matrix dense" : "matrix"}>
              <thead>
                <tr>
                  <th class="muted">actual</th>
                  {predicted.map((name) => (
                    <th key={name} scope="col" title={name}>
                      {name}
                    </th>
                  ))}
                  <th class="muted">recall</th>
                </tr>
              </thead>
              <tbody>
                {actual.map((name, row) => (
                  <Row key={name} name={name} counts={counts[row]} hit={predicted.indexOf(name)} />
                ))}
              </tbody>
            </table>
          </Scroller>
        </>
      )}
    </Answered>
  );
}

function Row({ name, counts, hit }: { name: string; counts: number[]; hit: number }) {
  const total = sum(counts);
  return (
    <tr>
      <th scope="row" title={name}>
        {name}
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

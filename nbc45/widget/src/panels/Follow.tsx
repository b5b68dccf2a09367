import { useEffect } from "preact/hooks";
import { useExplorer } from "../explorer";
import { capitalized, count, percent } from "../format";
import { tr } from "../language";
import { Answered, useAnswer } from "../parts/Answered";
import { Button } from "../parts/Button";
import { ClassBar, Swatch } from "../parts/ClassBar";
import type { Trace } from "../session/answers";
import type { PanelKind } from "./kind";

const MOST_ROUTES = 8;
const MOST_CLASSES = 5;

export const follow: PanelKind = {
  title: () => tr("Follow a row"),
  place: "analyse",
  Content: Follow,
};

function Follow() {
  const { session, view, followed } = useExplorer();
  const { rows_name, n_rows } = session.headline.value;
  const question = followed.value;
  const answer = useAnswer("trace", question);
  const trace = answer.value;
  useEffect(() => {
    if (!trace) return;
    const ends = trace.routes.map(({ nodes }) => nodes[nodes.length - 1]);
    view.reveal(ends.slice(0, MOST_ROUTES));
    view.light(ends);
    return () => view.light(null);
  }, [trace]);

  const position = "position" in question ? question.position : null;
  const pick = (to: number) => {
    if (Number.isInteger(to)) followed.value = { position: ((to % n_rows) + n_rows) % n_rows };
  };
  const toMistake = async () => {
    const mistake = await session.ask("next_mistake", { after: position ?? -1 });
    if (mistake === null) throw new Error(`No ${rows_name} row is misclassified.`);
    pick(mistake);
  };
  const values = "row" in question ? question.row : trace?.values;
  return (
    <>
      <div class="actions">
        <label>
          Row{" "}
          <input
            aria-label={`${capitalized(rows_name)} row`}
            type="number"
            min={1}
            max={n_rows}
            placeholder="typed"
            value={position === null ? "" : position + 1}
            onChange={({ currentTarget }) =>
              pick(Math.min(currentTarget.valueAsNumber, n_rows) - 1)
            }
          />{" "}
          of {count(n_rows)}
        </label>
        <Button look="outlined" onClick={() => pick((position ?? -1) + 1)}>
          Next
        </Button>
        <Button look="outlined" onClick={() => toMistake().catch(session.report)}>
          Next mistake
        </Button>
      </div>
      <Answered answer={answer}>{(found) => <Outcome trace={found} />}</Answered>
      {values && <Values values={values} onChange={(row) => (followed.value = { row })} />}
    </>
  );
}

function Outcome({ trace }: { trace: Trace }) {
  const { classes } = useExplorer().session.about;
  const shares = classes.map((name) => trace.probabilities[name] ?? 0);
  const likeliest = [...shares.keys()].sort((a, b) => shares[b] - shares[a]).slice(0, MOST_CLASSES);
  const { routes, n_routes, notes } = trace;
  const right = trace.actual === trace.prediction;
  return (
    <>
      <h4>
        Predicts {trace.prediction}
        {trace.actual !== null && (
          <span class={right ? "better" : "worse"}>
            {right ? ", rightly" : `, but it is ${trace.actual}`}
          </span>
        )}
      </h4>
      <ClassBar counts={shares} />
      <ul class="legend">
        {likeliest.map((label) => (
          <li key={label}>
            <Swatch label={label} />
            <span class="name">{classes[label]}</span> {percent(shares[label], 1)}
          </li>
        ))}
      </ul>
      {notes.map((note) => (
        <p class="hint" key={note}>
          {note}
        </p>
      ))}
      {n_routes > 1 && <p class="muted">Gaps share the row among {count(n_routes)} paths.</p>}
      {routes.slice(0, MOST_ROUTES).map((route) => (
        <div class="rule" key={route.nodes.at(-1)}>
          {route.conditions.map((condition, step) => (
            <div key={step}>{condition}</div>
          ))}
          <b>→ {route.prediction}</b>
          {routes.length > 1 && (
            <span class="muted"> for {percent(route.share, 1)} of the row</span>
          )}
        </div>
      ))}
    </>
  );
}

type Row = Record<string, string>;

function Values({ values, onChange }: { values: Row; onChange(row: Row): void }) {
  const { features } = useExplorer().session.about;
  const tested = useAnswer("columns").value?.filter((column) => column.used);
  return (
    <>
      <h4>Try other values</h4>
      {tested?.map(({ feature, categories }) => {
        const name = features[feature];
        const props = {
          value: Object.hasOwn(values, name) ? values[name] : "",
          onChange: ({ target }: Event) =>
            onChange({ ...values, [name]: (target as HTMLInputElement).value }),
        };
        return (
          // biome-ignore lint/a11y/noLabelWithoutControl: it holds one of two controls
          <label class="field" key={feature}>
            <span title={name}>{name}</span>
            {categories.length ? (
              <select {...props}>
                <option value="">(gap)</option>
                {categories.map((category) => (
                  <option key={category} value={category}>
                    {category}
                  </option>
                ))}
              </select>
            ) : (
              <input type="text" placeholder="(gap)" {...props} />
            )}
          </label>
        );
      })}
    </>
  );
}

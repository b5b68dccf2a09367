import { useEffect, useState } from "preact/hooks";
import { useExplorer } from "../explorer";
import { count, percent } from "../format";
import { tr } from "../language";
import { Answered, useAnswer } from "../parts/Answered";
import { Button } from "../parts/Button";
import { ClassBar, Swatch } from "../parts/ClassBar";
import type { Trace } from "../session/messages";
import type { PanelKind } from "./kind";

const MOST_ROUTES = 8;
const MOST_CLASSES = 5;

export const follow: PanelKind = {
  title: () => tr("Follow a row"),
  place: "workings",
  Content: Follow,
};

function Follow() {
  const { session, view, followed } = useExplorer();
  const { n_rows } = session.headline.value;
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

  const at = question.at;
  const position = at?.of === "validation" ? at.position : -1;
  const pick = (to: number) => {
    followed.value = { at: { of: "validation", position: to % n_rows } };
  };
  const toIndex = async (index: string) => {
    followed.value = { at: await session.ask("locate_row", { index }) };
  };
  const toMistake = async () => {
    const mistake = await session.ask("next_mistake", { after: position });
    if (mistake === null) throw new Error(tr("No row is misclassified."));
    pick(mistake);
  };
  const values = question.row ?? trace?.values;
  return (
    <>
      <div class="actions">
        <Field
          name={tr("Row with index")}
          value={(at && trace?.index) || ""}
          placeholder={tr("typed")}
          onCommit={(index) => toIndex(index).catch(session.report)}
        />
        <Button look="outlined" onClick={() => pick(position + 1)}>
          {tr("Next")}
        </Button>
        <Button look="outlined" onClick={() => toMistake().catch(session.report)}>
          {tr("Next mistake")}
        </Button>
      </div>
      {at?.of === "training" && <p class="muted">{tr("This is a training row.")}</p>}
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
        {tr("Predicts {label}", { label: trace.prediction })}
        {trace.actual !== null && (
          <span class={right ? "better" : "worse"}>
            {right ? tr(", rightly") : tr(", but it is {label}", { label: trace.actual })}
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
      {n_routes > 1 && (
        <p class="muted">{tr("Gaps share the row among {n} paths.", { n: count(n_routes) })}</p>
      )}
      {routes.slice(0, MOST_ROUTES).map((route) => (
        <div class="rule" key={route.nodes.at(-1)}>
          {route.conditions.map((condition, step) => (
            <div key={step}>{condition}</div>
          ))}
          <b>→ {route.prediction}</b>
          {routes.length > 1 && (
            <span class="muted">
              {" "}
              {tr("for {share} of the row", { share: percent(route.share, 1) })}
            </span>
          )}
        </div>
      ))}
    </>
  );
}

type Row = Record<string, string>;

function Values({ values, onChange }: { values: Row; onChange(row: Row): void }) {
  return (
    <>
      <h4>{tr("Try other values")}</h4>
      {useAnswer("inputs").value?.map(({ name, choices }) => {
        const value = Object.hasOwn(values, name) ? values[name] : "";
        const onCommit = (text: string) => onChange({ ...values, [name]: text });
        if (!choices.length) {
          return <Field key={name} placeholder={tr("(gap)")} {...{ name, value, onCommit }} />;
        }
        return (
          <label class="field" key={name}>
            <span>{name}</span>
            <select value={value} onChange={({ currentTarget }) => onCommit(currentTarget.value)}>
              {[...new Set(["", ...choices, value])].map((choice) => (
                <option key={choice} value={choice}>
                  {choice || tr("(gap)")}
                </option>
              ))}
            </select>
          </label>
        );
      })}
    </>
  );
}

interface FieldProps {
  name: string;
  value: string;
  placeholder: string;
  onCommit(text: string): void;
}

/** While it has the focus, its text is the user's, whatever the kernel answers meanwhile. */
function Field({ name, value, placeholder, onCommit }: FieldProps) {
  const [typed, setTyped] = useState<string | null>(null);
  return (
    <label class="field">
      <span>{name}</span>
      <input
        type="text"
        placeholder={placeholder}
        value={typed ?? value}
        onFocus={() => setTyped(value)}
        onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        onChange={({ currentTarget }) => onCommit(currentTarget.value)}
        onBlur={() => setTyped(null)}
      />
    </label>
  );
}

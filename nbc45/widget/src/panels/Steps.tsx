import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { useExplorer } from "../explorer";
import { count, figure, leaves } from "../format";
import { Tie } from "../inspector/Tie";
import { tr } from "../language";
import { Answered, useAnswer } from "../parts/Answered";
import { Button } from "../parts/Button";
import { useShortened } from "../parts/useShortened";
import type { CandidateRow, StepShown } from "../session/messages";
import { staged } from "../session/staged";
import type { PanelKind } from "./kind";

const PAUSE_MS = 1400;
/** These methods start from a lone root. */
const OPENING = ["grow", "pre_pruning"];

export const steps: PanelKind = {
  title: () => tr("Steps"),
  place: "workings",
  Content: Steps,
};

function Steps() {
  const explorer = useExplorer();
  const { session, view } = explorer;
  const growing = { title: tr("Growing"), method: "grow", ties: "prune" };
  const methods = [growing, ...(session.tools?.auto_prune ?? [])];
  const { method: chosen, at: wanted } = explorer.playhead.value;
  const setWanted = (at: number, method = chosen) => {
    explorer.playhead.value = { method, at };
  };
  const [asked, setAsked] = useState(wanted);
  const [playing, setPlaying] = useState(false);
  const { method, ties } = methods[chosen];
  const answer = useAnswer("step", { method, ties, at: asked });
  const step = answer.current && !answer.error ? answer.value : undefined;
  const last = answer.value?.n_steps ?? 0;
  const at = Math.min(wanted, last);

  // A drag asks for one step at a time, and ends with the last one wanted.
  useLayoutEffect(() => {
    if (answer.current) setAsked(wanted);
  }, [answer.current, wanted]);

  useLayoutEffect(() => {
    if (answer.error) explorer.stage(null);
    if (!step) return;
    const look = OPENING.includes(method) ? "leaf" : "pruned";
    explorer.stage(staged(session.nodes.peek(), step.tree, look));
    view.light(step.at ? [step.node] : null);
    view.reveal([step.node]);
    view.unfold([step.node]);
  }, [step, answer.error]);
  useLayoutEffect(
    () => () => {
      view.light(null);
      explorer.stage(null);
    },
    [],
  );

  useEffect(() => {
    if (!playing || !step) return;
    if (at === last) return setPlaying(false);
    const timer = setTimeout(() => setWanted(at + 1), at ? PAUSE_MS : PAUSE_MS / 4);
    return () => clearTimeout(timer);
  }, [playing, step, at]);

  const go = (to: number) => {
    setPlaying(false);
    setWanted(to);
  };
  const play = () => {
    if (at === last) setWanted(0);
    setPlaying(!playing);
  };
  const choose = (position: number) => {
    setPlaying(false);
    setAsked(0);
    setWanted(0, position);
  };
  const prune = () => session.autoPrune(method, ties).then(() => explorer.open(null));
  return (
    <>
      <div class="actions">
        <label>
          {tr("Method")}{" "}
          <select value={chosen} onChange={({ currentTarget }) => choose(+currentTarget.value)}>
            {methods.map(({ title }, position) => (
              <option key={position} value={position}>
                {title}
              </option>
            ))}
          </select>
        </label>
      </div>
      <div class="actions player">
        <Button
          look="outlined"
          icon="left"
          title={tr("Step back")}
          disabled={!at}
          onClick={() => go(at - 1)}
        />
        <Button
          look="outlined"
          icon="right"
          title={tr("Step forward")}
          disabled={at === last}
          onClick={() => go(at + 1)}
        />
        <Button look="primary" disabled={!last} onClick={play}>
          {playing ? tr("Pause") : tr("Play")}
        </Button>
        <input
          type="range"
          aria-label={tr("Step")}
          max={last}
          value={at}
          onInput={({ currentTarget }) => go(currentTarget.valueAsNumber)}
        />
      </div>
      <Answered answer={answer}>
        {(shown) => (
          <>
            <Reason step={shown} grows={method === "grow"} />
            <Tie node={shown.node} candidates={shown.candidates} />
            {shown.candidates.length > 0 && <Contest candidates={shown.candidates} />}
            {method !== "grow" &&
              shown.at === shown.n_steps &&
              shown.leaves < session.headline.value.leaves && (
                <Button look="outlined" onClick={prune}>
                  {tr("Prune my tree like this")}
                </Button>
              )}
          </>
        )}
      </Answered>
    </>
  );
}

function Reason({ step, grows }: { step: StepShown; grows: boolean }) {
  const present = useExplorer().session.headline.value.leaves;
  const opening = () => {
    if (grows) return tr("All training rows start at the root. Step on to see the tree grow.");
    if (step.leaves_at_end < present) return tr("Step on to see what this method would prune.");
    return tr(
      "This method finds nothing to prune in the present tree, and the steps say why. To see it cut, fit an unpruned tree.",
    );
  };
  return (
    <div aria-live="polite">
      <h4>
        {tr("Step {at} of {n}", { at: count(step.at), n: count(step.n_steps) })}
        <span class="muted"> · {leaves(step.leaves)}</span>
      </h4>
      <p class="reason">{step.reason || opening()}</p>
    </div>
  );
}

function Contest({ candidates }: { candidates: CandidateRow[] }) {
  const [shown, more] = useShortened(candidates, 8);
  const byGini = candidates[0].gini_gain !== null;
  return (
    <>
      <table>
        <thead>
          <tr>
            <th class="wide">{tr("feature")}</th>
            {byGini && <th>{tr("Gini gain")}</th>}
            <th>{tr("gain")}</th>
            <th>{tr("IV")}</th>
            <th>{tr("gain ratio")}</th>
          </tr>
        </thead>
        <tbody>
          {shown.map((row) => (
            <tr
              key={row.feature}
              title={`${row.test}\n${row.verdict}`}
              class={row.offered ? "" : "muted"}
            >
              <td class="wide">
                {row.chosen ? <b class="better">{row.feature}</b> : row.feature}
                {row.tied && <span class="muted"> {tr("(tied)")}</span>}
              </td>
              {byGini && <td>{figure(row.gini_gain)}</td>}
              <td>{figure(row.gain)}</td>
              <td>{figure(row.iv)}</td>
              <td>{figure(row.gain_ratio)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {more}
    </>
  );
}

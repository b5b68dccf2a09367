import { useExplorer } from "../explorer";
import { count, counted, figure, percent, sum } from "../format";
import { Button } from "../parts/Button";
import { ClassBar } from "../parts/ClassBar";
import { Scroller } from "../parts/Scroller";
import { useShortened } from "../parts/useShortened";
import type { Explanation } from "../session/answers";
import { isTest, type TreeNode } from "../session/nodes";
import { NominalSplit } from "./NominalSplit";
import { NumericSplit } from "./NumericSplit";

interface Props {
  node: TreeNode;
  explanation: Explanation;
  setFeature(feature: string): void;
}

export function SplitTab({ node, explanation, setFeature }: Props) {
  const explorer = useExplorer();
  const { feature, numeric, nominal, steps, hint } = explanation;
  const own = isTest(node) && explorer.session.about.features[node.feature] === feature;
  const split = (how: object) => explorer.branchOut(node, "split", { feature, ...how });
  return (
    <>
      {!isTest(node) && <LeafActions node={node} />}
      {hint && <p class="hint">{hint}</p>}
      {explanation.candidates.length > 0 && <Candidates {...{ explanation, setFeature }} />}
      {(numeric || nominal) && <h4>{feature}</h4>}
      {numeric && (
        <NumericSplit key={`${feature} ${numeric.threshold}`} chart={numeric} {...{ own, split }} />
      )}
      {nominal && (
        <NominalSplit key={`${feature} ${nominal.branches}`} chart={nominal} {...{ own, split }} />
      )}
      {sum(explanation.gaps) > 0 && <Gaps explanation={explanation} />}
      {steps.length > 0 && <h4>The working{feature !== null && ` for ${feature}`}</h4>}
      <dl>
        {steps.map(({ name, formula, value }, step) => (
          <div class="step" key={step}>
            <dt>{name}</dt>{" "}
            <dd>
              <b>{figure(value, 4)}</b>
            </dd>{" "}
            <dd class="muted">= {formula}</dd>
          </div>
        ))}
      </dl>
    </>
  );
}

function LeafActions({ node }: { node: TreeNode }) {
  const explorer = useExplorer();
  const { session } = explorer;
  const grow = (levels: number | null) => explorer.branchOut(node, "grow", { levels });
  const disabled = !session.tools?.has_train;
  return (
    <div class="actions">
      <Button look="outlined" disabled={disabled} onClick={() => grow(1)}>
        Grow a level
      </Button>
      <Button look="outlined" disabled={disabled} onClick={() => grow(null)}>
        Grow fully
      </Button>
      <label>
        Label{" "}
        <select
          value={session.about.classes[node.label]}
          onChange={({ currentTarget }) =>
            session.edit("relabel", { node: node.id, label: currentTarget.value })
          }
        >
          {session.about.classes.map((name) => (
            <option key={name} value={name}>
              {name}
            </option>
          ))}
        </select>
      </label>
    </div>
  );
}

function Candidates({ explanation, setFeature }: Omit<Props, "node">) {
  const [shown, more] = useShortened(explanation.candidates, 50);
  return (
    <Scroller name="Candidates">
      <table class="choices">
        <thead>
          <tr>
            <th class="wide">{counted(explanation.candidates.length, "candidate")}</th>
            <th>{explanation.gain_name}</th>
            <th>IV</th>
            <th>ratio</th>
          </tr>
        </thead>
        {shown.map(({ feature, test, gain, iv, gain_ratio, verdict, chosen }) => (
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
              <td>{figure(gain)}</td>
              <td>{figure(iv)}</td>
              <td>{figure(gain_ratio)}</td>
            </tr>
            <tr>
              <td colSpan={4} class={chosen ? "remark better" : "remark muted"}>
                {verdict}
              </td>
            </tr>
          </tbody>
        ))}
      </table>
      {more}
    </Scroller>
  );
}

function Gaps({ explanation: { gaps, branches } }: { explanation: Explanation }) {
  const [shown, more] = useShortened(
    branches.filter((branch) => branch.gap_share > 0),
    6,
  );
  return (
    <>
      <h4>{counted(sum(gaps), "row")} with a gap</h4>
      <ClassBar counts={gaps} />
      <table>
        <thead>
          <tr>
            <th class="wide">sent to</th>
            <th>share</th>
            <th>rows</th>
          </tr>
        </thead>
        <tbody>
          {shown.map(({ condition, gap_share }) => (
            <tr key={condition}>
              <td class="wide" title={condition}>
                {condition}
              </td>
              <td>{percent(gap_share, 1)}</td>
              <td>{count(gap_share * sum(gaps))}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {more}
    </>
  );
}

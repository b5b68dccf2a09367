import { useExplorer } from "../explorer";
import { figure } from "../format";
import { tr } from "../language";
import { Button } from "../parts/Button";
import type { Inspection } from "../session/messages";
import { isTest, type TreeNode } from "../session/nodes";
import { Candidates } from "./Candidates";
import { NominalSplit } from "./NominalSplit";
import { NumericSplit } from "./NumericSplit";
import { Remarks, Section } from "./Section";

interface Props extends Inspection {
  node: TreeNode;
  setFeature(feature: string): void;
}

export function SplitTab({ node, explanation, sheet, setFeature }: Props) {
  const explorer = useExplorer();
  const { feature, numeric, nominal, steps, hint } = explanation;
  const own = isTest(node) && explorer.session.about.features[node.feature] === feature;
  const split = (how: object) => explorer.branchOut(node, "split", { feature, ...how });
  return (
    <>
      {!isTest(node) && <LeafActions node={node} />}
      {hint && <p class="hint">{hint}</p>}
      {explanation.candidates.length > 0 && <Candidates {...{ explanation, sheet, setFeature }} />}
      {(numeric || nominal) && <h4>{feature}</h4>}
      {numeric && (
        <NumericSplit
          key={`${feature} ${numeric.thresholds}`}
          chart={numeric}
          {...{ own, split }}
        />
      )}
      {nominal && (
        <NominalSplit key={`${feature} ${nominal.branches}`} chart={nominal} {...{ own, split }} />
      )}
      <Remarks remarks={sheet.chart_remarks} />
      {sheet.gaps && <Section {...sheet.gaps} />}
      <h4>{sheet.working_title}</h4>
      <Remarks remarks={sheet.working_remarks} />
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
  const relabel = (label: string | null) => session.edit("relabel", { node: node.id, label });
  const disabled = !session.tools?.has_train;
  return (
    <div class="actions">
      <Button look="outlined" disabled={disabled} onClick={() => grow(1)}>
        {tr("Grow a level")}
      </Button>
      <Button look="outlined" disabled={disabled} onClick={() => grow(null)}>
        {tr("Grow fully")}
      </Button>
      <label>
        {tr("Label")}{" "}
        <select
          value={session.about.classes[node.label]}
          onChange={({ currentTarget }) => relabel(currentTarget.value)}
        >
          {session.about.classes.map((name) => (
            <option key={name} value={name}>
              {name}
            </option>
          ))}
        </select>
      </label>
      {node.relabelled > 0 && (
        <Button onClick={() => relabel(null)}>{tr("Take back the label")}</Button>
      )}
    </div>
  );
}

import { figure } from "../format";
import type { Inspection } from "../session/messages";
import type { TreeNode } from "../session/nodes";
import { Candidates } from "./Candidates";
import { NodeActions } from "./NodeActions";
import { Remarks, Section } from "./Section";
import { Shaping } from "./Shaping";

interface Props extends Inspection {
  node: TreeNode;
  setFeature(feature: string): void;
}

export function SplitTab({ node, explanation, sheet, partners, setFeature }: Props) {
  const { feature, numeric, nominal, steps, hint } = explanation;
  return (
    <>
      <NodeActions {...{ node, partners }} />
      {hint && <p class="hint">{hint}</p>}
      {explanation.candidates.length > 0 && <Candidates {...{ explanation, sheet, setFeature }} />}
      {feature !== null && (numeric || nominal) && (
        <Shaping key={feature} {...{ node, feature, explanation }} />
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

import { useState } from "preact/hooks";
import { useExplorer } from "../explorer";
import { count, counted, figure, percent, sum } from "../format";
import { Answered, useAnswer } from "../parts/Answered";
import { ClassBar, Swatch } from "../parts/ClassBar";
import { stepFocus } from "../parts/stepFocus";
import { isTest, lineage, type TreeNode } from "../session/nodes";
import { PruningTab } from "./PruningTab";
import { RowsTab } from "./RowsTab";
import { SplitTab } from "./SplitTab";

const TABS = ["Split", "Pruning", "Rows"] as const;
type Tab = (typeof TABS)[number];

export function Inspector() {
  const { session } = useExplorer();
  const [tab, setTab] = useState<Tab>("Split");
  const node = session.selected.value;
  if (!node) return null;
  if (!session.tools) return <Figures node={node} />;
  return (
    <>
      <div
        role="tablist"
        aria-label="About this node"
        onKeyDown={(event) => stepFocus(event, "ArrowLeft", "ArrowRight")?.click()}
      >
        {TABS.map((name) => (
          <button
            key={name}
            type="button"
            role="tab"
            aria-selected={name === tab}
            tabIndex={name === tab ? 0 : -1}
            onClick={() => setTab(name)}
          >
            {name}
          </button>
        ))}
      </div>
      <div role="tabpanel" aria-label={tab}>
        <Explained key={node.id} node={node} tab={tab} />
      </div>
    </>
  );
}

export function NodeTitle() {
  const { about, selected } = useExplorer().session;
  const node = selected.value;
  if (!node) return null;
  return (
    <span class="name">
      <b>{isTest(node) ? about.features[node.feature] : `Leaf: ${about.classes[node.label]}`}</b>{" "}
      <span class="muted">node {node.id}</span>
    </span>
  );
}

function Explained({ node, tab }: { node: TreeNode; tab: Tab }) {
  const [feature, setFeature] = useState<string | null>(null);
  return (
    <Answered answer={useAnswer("explain", { node: node.id, feature })}>
      {(explanation) => (
        <>
          <div class="rule">
            {explanation.rule.map((condition, step) => (
              <div key={step}>{condition}</div>
            ))}
            {!explanation.rule.length && <div>All rows</div>}
            <Outcome node={node} />
          </div>
          {tab === "Split" && <SplitTab node={node} {...{ explanation, setFeature }} />}
          {tab === "Pruning" && <PruningTab node={node} evidence={explanation.pruning} />}
          {tab === "Rows" && <RowsTab node={node} />}
        </>
      )}
    </Answered>
  );
}

function Outcome({ node }: { node: TreeNode }) {
  const name = useExplorer().session.about.classes[node.label];
  const total = sum(node.counts);
  return (
    <>
      <b>{isTest(node) ? `mostly ${name}` : `→ ${name}`}</b>{" "}
      <span class="muted">
        ({count(node.counts[node.label])} of {counted(total, "training row")})
      </span>
    </>
  );
}

/** What a saved page can tell with no kernel. */
function Figures({ node }: { node: TreeNode }) {
  const { about, nodes } = useExplorer().session;
  const path = lineage(nodes.value, node.id).map((id) => nodes.value[id]);
  const total = sum(node.counts);
  const ofTest = { gain: node.gain, IV: node.iv, "gain ratio": node.ratio };
  const figures = { entropy: node.entropy, ...(isTest(node) && ofTest) };
  return (
    <>
      <div class="rule">
        {path.slice(0, -1).map(({ id, feature, edges, first }, step) => (
          <div key={id}>
            {about.features[feature]}: {edges[path[step + 1].id - first]}
          </div>
        ))}
        <Outcome node={node} />
      </div>
      {isTest(node) && <h4>Splits on {about.features[node.feature]}</h4>}
      <dl>
        {Object.entries(figures).map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{figure(value, 4)}</dd>
          </div>
        ))}
      </dl>
      <h4>Training rows by class</h4>
      <ClassBar counts={node.counts} />
      <dl>
        {node.counts.map(
          (rows, label) =>
            rows > 0 && (
              <div key={label}>
                <dt>
                  <Swatch label={label} /> {about.classes[label]}
                </dt>
                <dd>
                  {count(rows)} ({percent(rows / total, 1)})
                </dd>
              </div>
            ),
        )}
      </dl>
    </>
  );
}

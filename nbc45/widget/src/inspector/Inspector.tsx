import { useState } from "preact/hooks";
import { useExplorer } from "../explorer";
import { count, figure, percent, sum } from "../format";
import { tr } from "../language";
import { Answered, useAnswer } from "../parts/Answered";
import { ClassBar, Swatch } from "../parts/ClassBar";
import { Tabs } from "../parts/Tabs";
import { isTest, lineage, type TreeNode } from "../session/nodes";
import { PruningTab } from "./PruningTab";
import { RowsTab } from "./RowsTab";
import { SplitTab } from "./SplitTab";

const titles = () => ({ split: tr("Split"), pruning: tr("Pruning"), rows: tr("Rows") });
type Tab = keyof ReturnType<typeof titles>;

export function Inspector() {
  const { session } = useExplorer();
  const [tab, setTab] = useState<Tab>("split");
  const node = session.selected.value;
  if (!node) return null;
  if (!session.tools) return <Figures node={node} />;
  return (
    <Tabs label={tr("About this node")} titles={titles()} {...{ tab, setTab }}>
      <Explained key={node.id} node={node} tab={tab} />
    </Tabs>
  );
}

export function NodeTitle() {
  const { about, selected } = useExplorer().session;
  const node = selected.value;
  if (!node) return null;
  return (
    <span class="name">
      <b>
        {isTest(node)
          ? about.features[node.feature]
          : tr("Leaf: {label}", { label: about.classes[node.label] })}
      </b>{" "}
      <span class="muted">{tr("node {id}", { id: node.id })}</span>
    </span>
  );
}

function Explained({ node, tab }: { node: TreeNode; tab: Tab }) {
  const [feature, setFeature] = useState<string | null>(null);
  return (
    <Answered answer={useAnswer("explain", { node: node.id, feature })}>
      {(found) => (
        <>
          <div class="rule">
            {found.explanation.rule.map((condition, step) => (
              <div key={step}>{condition}</div>
            ))}
            {!found.explanation.rule.length && <div>{tr("All rows")}</div>}
            <b>{found.sheet.outcome}</b>
          </div>
          {tab === "split" && <SplitTab {...found} {...{ node, setFeature }} />}
          {tab === "pruning" && <PruningTab {...found} node={node} />}
          {tab === "rows" && <RowsTab node={node} />}
        </>
      )}
    </Answered>
  );
}

/** What a saved page can tell with no kernel. */
function Figures({ node }: { node: TreeNode }) {
  const { about, nodes } = useExplorer().session;
  const path = lineage(nodes.value, node.id).map((id) => nodes.value[id]);
  const total = sum(node.rows);
  const ofTest = { [tr("gain")]: node.gain, [tr("IV")]: node.iv, [tr("gain ratio")]: node.ratio };
  const figures = { [tr("entropy")]: node.entropy, ...(isTest(node) && ofTest) };
  return (
    <>
      <div class="rule">
        {path.slice(0, -1).map(({ id, feature, edges, first }, step) => (
          <div key={id}>
            {about.features[feature]}: {edges[path[step + 1].id - first]}
          </div>
        ))}
        {path.length === 1 && <div>{tr("All rows")}</div>}
        {!isTest(node) && <b>→ {about.classes[node.label]}</b>}
      </div>
      {isTest(node) && (
        <h4>{tr("Splits on {column}", { column: about.features[node.feature] })}</h4>
      )}
      <dl>
        {Object.entries(figures).map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{figure(value, 4)}</dd>
          </div>
        ))}
      </dl>
      <h4>{tr("Training rows by class")}</h4>
      <ClassBar counts={node.rows} />
      <dl>
        {node.rows.map(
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

import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { useExplorer } from "../explorer";
import { count, percent, previewLines, verdict } from "../format";
import { tr, trn } from "../language";
import { Answered, useAnswer } from "../parts/Answered";
import { Button } from "../parts/Button";
import { conditionOf } from "../parts/conditionOf";
import { isTest, lineage, type TreeNode } from "../session/nodes";
import type { PanelKind } from "./kind";

/** How many of the conditions above a node stand for it. */
const LAST_STEPS = 2;

export const advice: PanelKind = {
  title: () => tr("Next steps"),
  place: "toolbar",
  Content: Advice,
};

function Advice() {
  const { session, view } = useExplorer();
  const nodes = session.nodes.value;
  const validated = session.headline.value.rows_name === "validation";
  const answer = useAnswer("advice");
  useEffect(() => () => view.light(null), []);
  // Until the next answer comes, the last may name nodes that are gone.
  const inSight = (ids: number[]) =>
    ids.filter((id) => lineage(nodes, id).length).map((id) => nodes[id]);
  return (
    <Answered answer={answer}>
      {({ prunes, mistaken }) => (
        <>
          <h4>
            {validated
              ? tr("Prunes that cost nothing beyond noise")
              : tr("Prunes that cost little on the training rows")}
          </h4>
          {!prunes.length && <p class="muted">{tr("There are none left.")}</p>}
          <ul class="advice">
            {inSight(prunes)
              .filter(isTest)
              .map((node) => (
                <Prune key={node.id} node={node} current={answer.current} />
              ))}
          </ul>
          <h4>{tr("Leaves with the most mistakes")}</h4>
          {!mistaken.length && <p class="muted">{tr("No row is misclassified.")}</p>}
          <ul class="advice">
            {inSight(mistaken).map((node) => (
              <Mistaken key={node.id} node={node} />
            ))}
          </ul>
        </>
      )}
    </Answered>
  );
}

function Prune({ node, current }: { node: TreeNode; current: boolean }) {
  const explorer = useExplorer();
  const headline = explorer.session.headline.value;
  const [rows, effect] = previewLines(node, headline);
  // The next entry moves up under the pointer, where a double click's second half would take it.
  const prune = ({ detail }: MouseEvent) =>
    detail <= 1 && explorer.session.edit("prune", { node: node.id });
  const title = trn("Prune {n} leaf to one", "Prune {n} leaves to one", node.leaves);
  return (
    <Entry
      node={node}
      action={
        <Button look="outlined" icon="prune" title={title} disabled={!current} onClick={prune} />
      }
    >
      <b>{trn("{n} leaf fewer", "{n} leaves fewer", node.leaves - 1)}</b>
      {" · "}
      <span class={verdict(node.change, headline)}>{effect}</span>
      <div>{rows}</div>
    </Entry>
  );
}

function Mistaken({ node }: { node: TreeNode }) {
  const { about, nodes } = useExplorer().session;
  const share = percent(node.val_wrong / nodes.value[0].val_wrong);
  return (
    <Entry node={node}>
      <b>
        {trn("{wrong} wrong of {n} row", "{wrong} wrong of {n} rows", node.val_rows, {
          wrong: count(node.val_wrong),
        })}
      </b>
      {" · "}
      {tr("{share} of all mistakes", { share })}
      <div>→ {about.classes[node.label]}</div>
    </Entry>
  );
}

interface EntryProps {
  node: TreeNode;
  action?: ComponentChildren;
  children: ComponentChildren;
}

function Entry({ node, action, children }: EntryProps) {
  const { session, view } = useExplorer();
  const nodes = session.nodes.value;
  const path = lineage(nodes, node.id).slice(1);
  const steps = path.map((id) => conditionOf(nodes, session.about, nodes[id]));
  const go = () => {
    view.reveal([node.id]);
    view.centreOnFocus();
    view.light([node.id]);
  };
  return (
    <li>
      <button type="button" title={steps.join("\n")} onClick={go}>
        {children}
        <div class="muted">
          {tr("node {id}", { id: node.id })}
          {steps.length > LAST_STEPS ? " · … " : " · "}
          {steps.slice(-LAST_STEPS).join(", ") || tr("All rows")}
        </div>
      </button>
      {action}
    </li>
  );
}

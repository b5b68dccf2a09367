import { useExplorer } from "../explorer";
import { score, scoreName, verdict } from "../format";
import { tr } from "../language";
import { Button } from "../parts/Button";
import type { Inspection } from "../session/messages";
import type { TreeNode } from "../session/nodes";
import { Section } from "./Section";

export function PruningTab({ node, explanation, sheet }: Inspection & { node: TreeNode }) {
  const explorer = useExplorer();
  const headline = explorer.session.headline.value;
  const evidence = explanation.pruning;
  if (!evidence || !sheet.pruning) {
    return <p class="muted">{tr("This is a leaf, so there is nothing to prune.")}</p>;
  }
  return (
    <>
      <Section {...sheet.pruning} />
      <dl>
        <div>
          <dt>{scoreName(headline)}</dt>
          <dd>
            {score(headline.score, headline)} →{" "}
            <b class={verdict(node.change, headline)}>{score(evidence.score, headline)}</b>
          </dd>
        </div>
      </dl>
      <Button look="primary" onClick={() => explorer.pruneOrRestore(node)}>
        {evidence.is_pruned ? tr("Restore this node") : tr("Prune this node")}
      </Button>
    </>
  );
}

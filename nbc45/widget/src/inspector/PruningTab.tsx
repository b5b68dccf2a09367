import { useExplorer } from "../explorer";
import { capitalized, count, figure, leaves, score, verdict } from "../format";
import { Button } from "../parts/Button";
import type { PruningEvidence } from "../session/answers";
import type { TreeNode } from "../session/nodes";

interface Props {
  node: TreeNode;
  evidence: PruningEvidence | null;
}

export function PruningTab({ node, evidence }: Props) {
  const explorer = useExplorer();
  const headline = explorer.session.headline.value;
  if (!evidence) return <p class="muted">This is a leaf, so there is nothing to prune.</p>;

  const { estimate_as_leaf: asLeaf, estimate_as_subtree: asSubtree } = evidence;
  const action = evidence.is_pruned ? "Restore" : "Prune";
  return (
    <>
      <h4>Training evidence</h4>
      <table>
        <thead>
          <tr>
            <th class="wide">errors</th>
            <th>one leaf</th>
            <th>{leaves(node.leaves)}</th>
          </tr>
        </thead>
        <tbody>
          <tr>
            <td class="wide">seen</td>
            <td>{figure(evidence.errors_as_leaf, 2)}</td>
            <td>{figure(evidence.errors_as_subtree, 2)}</td>
          </tr>
          <tr>
            <td class="wide">C4.5's estimate</td>
            <td>{figure(asLeaf, 2)}</td>
            <td>{figure(asSubtree, 2)}</td>
          </tr>
        </tbody>
      </table>
      <p class="muted">
        At confidence {evidence.confidence}, C4.5 expects fewer errors on new rows from the{" "}
        {asLeaf <= asSubtree ? "leaf" : "subtree"}.
      </p>
      <h4>
        {capitalized(headline.rows_name)} evidence, if {evidence.is_pruned ? "restored" : "pruned"}
      </h4>
      <dl>
        <div>
          <dt>rows that reach it</dt>
          <dd>{count(evidence.val_rows)}</dd>
        </div>
        <div>
          <dt>fixed</dt>
          <dd>{count(evidence.fixed)}</dd>
        </div>
        <div>
          <dt>broken</dt>
          <dd>{count(evidence.broken)}</dd>
        </div>
        <div>
          <dt>{headline.metric}</dt>
          <dd>
            {score(headline.score, headline)} →{" "}
            <b class={verdict(node.change, headline)}>{score(evidence.score, headline)}</b>
          </dd>
        </div>
      </dl>
      <Button look="primary" onClick={() => explorer.pruneOrRestore(node)}>
        {action} this node
      </Button>
    </>
  );
}

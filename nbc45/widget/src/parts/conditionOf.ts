import { tr } from "../language";
import type { Nodes, TreeNode } from "../session/nodes";
import type { About } from "../session/protocol";

/** The branch that leads to a node, with its feature. */
export function conditionOf(nodes: Nodes, { features }: About, node: TreeNode): string {
  const parent = nodes[node.parent];
  if (!parent) return tr("All rows");
  return `${features[parent.feature]}: ${parent.edges[node.id - parent.first]}`;
}

import type { StagedTree } from "./messages";
import { childrenOf, type Nodes, type TreeNode, updated } from "./nodes";

/** The nodes at a step of growing or pruning. Closed tests look pruned, or else like leaves. */
export function staged(present: Nodes, tree: StagedTree, look: "pruned" | "leaf"): Nodes {
  const states = { id: tree.shapes.id, label: tree.labels };
  const nodes = [...updated(present, { since: 0, shapes: tree.shapes, states })];
  for (const id of tree.closed) {
    nodes[id] = { ...nodes[id], ...(look === "pruned" ? { pruned: 1 } : { edges: [] }) };
  }
  const inReach: TreeNode[] = [nodes[0]];
  for (const node of inReach) for (const child of childrenOf(nodes, node)) inReach.push(child);
  const leaves = new Map<number, number>();
  for (const { id, parent } of inReach.reverse()) {
    const own = leaves.get(id);
    if (own && own !== nodes[id].leaves) nodes[id] = { ...nodes[id], leaves: own };
    leaves.set(parent, (leaves.get(parent) ?? 0) + (own ?? 1));
  }
  return nodes;
}

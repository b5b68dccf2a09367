import type { Columns, NodeShape, NodeState, Update } from "./protocol";

export interface TreeNode extends NodeShape, NodeState {
  id: number;
  parent: number;
}

/** By id. Nodes out of reach stay, so restoring a subtree needs no resending. */
export type Nodes = readonly TreeNode[];

type Change = Pick<Update, "since" | "shapes"> & { states: Columns<Partial<NodeState>> };

/** The nodes after an update; those that it does not mention are the same objects. */
export function updated(before: Nodes, { since, shapes, states }: Change): Nodes {
  const nodes = since === null ? [] : before.slice();
  // Copying is most of the work, so each node is copied once.
  const own = (id: number) => {
    if (!nodes[id] || nodes[id] === before[id])
      nodes[id] = { ...(nodes[id] ?? { parent: -1 }) } as TreeNode;
    return nodes[id];
  };
  for (const table of [unpacked(shapes), states]) {
    const changed = table.id.map(own);
    for (const [field, values] of Object.entries(table))
      for (let row = 0; row < changed.length; row++) Reflect.set(changed[row], field, values[row]);
  }
  for (const id of shapes.id) {
    const { first, edges } = nodes[id];
    for (let child = first; child < first + edges.length; child++) own(child).parent = id;
  }
  return nodes;
}

/** With many classes most counts are zero, so a run of n zeros is sent as -n. */
function unpacked(shapes: Columns<NodeShape>): Columns<NodeShape> {
  const spelled = (packed: number[]) => {
    const line: number[] = [];
    for (const item of packed) {
      if (item >= 0) line.push(item);
      for (let n = item; n < 0; n++) line.push(0);
    }
    return line;
  };
  return { ...shapes, counts: shapes.counts.map(spelled), rows: shapes.rows.map(spelled) };
}

export function isTest(node: TreeNode): boolean {
  return node.edges.length > 0 && !node.pruned;
}

export function childrenOf(nodes: Nodes, node: TreeNode): TreeNode[] {
  return isTest(node) ? nodes.slice(node.first, node.first + node.edges.length) : [];
}

/** The ids from the root down to a node, or none if it is out of reach. */
export function lineage(nodes: Nodes, id: number): number[] {
  const upwards = [id];
  for (let at = id; at !== 0; at = nodes[at].parent) {
    const parent = nodes[nodes[at]?.parent];
    if (!parent || !isTest(parent)) return [];
    if (at < parent.first || at >= parent.first + parent.edges.length) return [];
    upwards.push(parent.id);
  }
  return upwards.reverse();
}

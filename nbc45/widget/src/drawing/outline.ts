/** Which nodes show, and which of them share a chip. Folding changes nothing in the model. */

import { counted, leaves, sum } from "../format";
import { childrenOf, isTest, type Nodes, type TreeNode } from "../session/nodes";

const LONG_RUN = 4;
const MOST_BRANCHES = 6;
const FEWEST_FOLDED = 3;

/** Keys of the nodes and chips that are unfolded. */
export type Unfolded = Pick<ReadonlySet<string>, "has">;

/** A box in the drawing: one node, or a chip that stands for several siblings. */
export interface Item {
  key: string;
  kind: "test" | "leaf" | "pruned" | "chip";
  /** The node itself, or the chip's nodes. */
  members: TreeNode[];
  edge: string;
  counts: number[];
  weight: number;
  chip?: { text: string; label?: number };
  parent: Item | null;
  children: Item[];
  depth: number;
}

/** The items in preorder. */
export function outline(nodes: Nodes, unfolded: Unfolded): Item[] {
  const items: Item[] = [];
  const stack = [single(nodes[0], null)];
  for (let item = stack.pop(); item; item = stack.pop()) {
    items.push(item);
    if (item.kind !== "test" || !unfolded.has(item.key)) continue;
    item.children = branches(nodes, item, unfolded);
    for (let at = item.children.length - 1; at >= 0; at--) stack.push(item.children[at]);
  }
  return items;
}

export function isFolded(item: Item): boolean {
  return item.kind === "chip" || (item.kind === "test" && !item.children.length);
}

/** The keys to unfold so that every node of a lineage shows. */
export function keysAlong(nodes: Nodes, lineage: number[], unfolded: Unfolded): string[] {
  const keys = new Set<string>();
  const open = { has: (key: string) => keys.has(key) || unfolded.has(key) };
  for (let step = 1; step < lineage.length; step++) {
    const parent = single(nodes[lineage[step - 1]], null);
    const child = nodes[lineage[step]];
    keys.add(parent.key);
    for (;;) {
      const holder = branches(nodes, parent, open).find((item) => item.members.includes(child));
      if (holder?.kind !== "chip") break;
      keys.add(holder.key);
    }
  }
  return [...keys];
}

function single(node: TreeNode, parent: Item | null): Item {
  const above = parent?.members[0];
  return {
    key: String(node.id),
    kind: node.pruned ? "pruned" : isTest(node) ? "test" : "leaf",
    members: [node],
    edge: above ? above.edges[node.id - above.first] : "",
    counts: node.counts,
    weight: sum(node.counts),
    parent,
    children: [],
    depth: parent ? parent.depth + 1 : 0,
  };
}

function branches(nodes: Nodes, parent: Item, unfolded: Unfolded): Item[] {
  let items = childrenOf(nodes, parent.members[0]).map((node) => single(node, parent));
  if (items.length <= 2) return items;

  const fold = (name: string, group: Item[], chip: Item["chip"]) => {
    const key = `${parent.key}:${name}`;
    if (unfolded.has(key)) return;
    const folded = new Set(group);
    items = [...items.filter((item) => !folded.has(item)), chipOf(key, group, chip)];
  };
  const plain = items.filter((item) => item.kind === "leaf" && !item.members[0].relabelled);
  const filled = plain.filter((item) => item.weight > 0);
  for (const label of new Set(filled.map((item) => item.members[0].label))) {
    const run = filled.filter((item) => item.members[0].label === label);
    if (run.length >= LONG_RUN) fold(`class${label}`, run, { text: leaves(run.length), label });
  }
  const empty = plain.filter((item) => item.weight === 0);
  if (empty.length >= 2) {
    fold("empty", empty, { text: counted(empty.length, "empty branch", "empty branches") });
  }
  // Branches that the user has just taken out of a chip must not vanish into another.
  const opened = (item: Item) =>
    item.kind === "leaf" &&
    unfolded.has(`${parent.key}:${item.weight ? `class${item.members[0].label}` : "empty"}`);
  const lightest = items
    .filter((item) => !opened(item))
    .sort((a, b) => b.weight - a.weight)
    .slice(MOST_BRANCHES);
  if (lightest.length >= FEWEST_FOLDED) {
    const n = sum(lightest.map((item) => item.members.length));
    fold("more", lightest, { text: `${n} more branches` });
  }
  return items;
}

function chipOf(key: string, group: Item[], chip: Item["chip"]): Item {
  const [first] = group;
  return {
    ...first,
    key,
    kind: "chip",
    chip,
    members: group.flatMap((item) => item.members),
    edge: group.map((item) => item.edge).join(", "),
    counts: first.counts.map((_, label) => sum(group.map((item) => item.counts[label]))),
    weight: sum(group.map((item) => item.weight)),
  };
}

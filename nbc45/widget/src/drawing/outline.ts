/** Which nodes show, and which of them share a chip. Folding changes nothing in the model. */

import { sum } from "../format";
import { childrenOf, isTest, type Nodes, type TreeNode } from "../session/nodes";

const LONG_RUN = 4;
export const MOST_BRANCHES = 6;
const FEWEST_FOLDED = 2;

/** Which nodes and chips are unfolded, by key, and how many branches each node shows outside a chip. */
export class Folds {
  private readonly states = new Map<string, boolean>();
  private readonly limits = new Map<string, number>();

  constructor(private readonly unfoldedByDefault = false) {}

  isOpen(key: string): boolean {
    return this.states.get(key) ?? this.unfoldedByDefault;
  }

  limit(key: string): number {
    return this.limits.get(key) ?? MOST_BRANCHES;
  }

  set(key: string, open: boolean, limit = this.limit(key)) {
    this.states.set(key, open);
    this.limits.set(key, limit);
  }

  /** A node's chips close again when it is folded. */
  toggle(item: Item) {
    for (const key of this.states.keys()) {
      if (key.startsWith(`${item.key}:`)) this.states.delete(key);
    }
    this.set(item.key, isFolded(item), MOST_BRANCHES);
  }

  /** Unfold whatever hides a node of a lineage. Whether anything did. */
  openAlong(nodes: Nodes, lineage: number[]): boolean {
    let changed = false;
    for (let step = 1; step < lineage.length; step++) {
      const parent = single(nodes[lineage[step - 1]], null);
      const child = nodes[lineage[step]];
      for (let holder: Item | undefined = parent; holder; ) {
        changed ||= !this.isOpen(holder.key);
        this.set(holder.key, true);
        holder = branches(nodes, parent, this).find(
          (item) => item.chip && item.members.includes(child),
        );
      }
    }
    return changed;
  }
}

/** A box in the drawing: one node, or a chip that stands for several siblings. */
export interface Item {
  key: string;
  kind: "test" | "leaf" | "pruned" | "chip";
  /** The node itself, or the chip's nodes. */
  members: TreeNode[];
  edge: string;
  /** Training rows by class, whatever the class weights, and their sum. */
  counts: number[];
  weight: number;
  /** A chip holds leaves of one class, empty branches, or the lightest branches. */
  chip?: "class" | "empty" | "more";
  parent: Item | null;
  children: Item[];
  depth: number;
}

/** The items in preorder. */
export function outline(nodes: Nodes, folds: Folds): Item[] {
  const items: Item[] = [];
  const stack = [single(nodes[0], null)];
  for (let item = stack.pop(); item; item = stack.pop()) {
    items.push(item);
    if (item.kind !== "test" || !folds.isOpen(item.key)) continue;
    item.children = branches(nodes, item, folds);
    for (let at = item.children.length - 1; at >= 0; at--) stack.push(item.children[at]);
  }
  return items;
}

export function isFolded(item: Item): boolean {
  return item.kind === "chip" || (item.kind === "test" && !item.children.length);
}

function single(node: TreeNode, parent: Item | null): Item {
  const above = parent?.members[0];
  return {
    key: String(node.id),
    kind: node.pruned ? "pruned" : isTest(node) ? "test" : "leaf",
    members: [node],
    edge: above ? above.edges[node.id - above.first] : "",
    counts: node.rows,
    weight: sum(node.rows),
    parent,
    children: [],
    depth: parent ? parent.depth + 1 : 0,
  };
}

function branches(nodes: Nodes, parent: Item, folds: Folds): Item[] {
  let items = childrenOf(nodes, parent.members[0]).map((node) => single(node, parent));
  if (items.length <= 2) return items;

  const fold = (name: string, group: Item[], chip: Item["chip"]) => {
    const key = `${parent.key}:${name}`;
    if (folds.isOpen(key)) return;
    const folded = new Set(group);
    items = [...items.filter((item) => !folded.has(item)), chipOf(key, group, chip)];
  };
  const plain = items.filter((item) => item.kind === "leaf" && !item.members[0].relabelled);
  const filled = plain.filter((item) => item.weight > 0);
  for (const label of new Set(filled.map((item) => item.members[0].label))) {
    const run = filled.filter((item) => item.members[0].label === label);
    if (run.length >= LONG_RUN) fold(`class${label}`, run, "class");
  }
  const empty = plain.filter((item) => item.weight === 0);
  if (empty.length >= 2) fold("empty", empty, "empty");
  // Branches that the user has just taken out of a chip must not vanish into another.
  const opened = (item: Item) =>
    item.kind === "leaf" &&
    folds.isOpen(`${parent.key}:${item.weight ? `class${item.members[0].label}` : "empty"}`);
  const lightest = items
    .filter((item) => !opened(item))
    .sort((a, b) => b.weight - a.weight)
    .slice(folds.limit(parent.key));
  if (lightest.length >= FEWEST_FOLDED) fold("more", lightest, "more");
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

/** Categories in groups. A category is its position in the chart; `branches` has each one's group. */

import { sum } from "../format";

export interface Group {
  branch: number;
  members: number[];
  counts: number[];
}

/** The groups from the highest rate to the lowest, and so their members. Empty ones come last. */
export function byRate(branches: number[], counts: number[][], event: number): Group[] {
  const rate = (rows: number[]) => (sum(rows) ? rows[event] / sum(rows) : -1);
  const groups = new Map<number, Group>();
  for (const at of [...counts.keys()].sort((a, b) => rate(counts[b]) - rate(counts[a]))) {
    const branch = branches[at];
    const group = groups.get(branch) ?? { branch, members: [], counts: [] };
    group.members.push(at);
    group.counts = counts[at].map((rows, label) => rows + (group.counts[label] ?? 0));
    groups.set(branch, group);
  }
  return [...groups.values()].sort((a, b) => rate(b.counts) - rate(a.counts));
}

/** These categories in a given group, or else in a new one. */
export function joined(branches: number[], moved: ReadonlySet<number>, to = unused(branches)) {
  return branches.map((branch, at) => (moved.has(at) ? to : branch));
}

/** These categories each on their own. */
export function separated(branches: number[], moved: ReadonlySet<number>): number[] {
  const first = unused(branches);
  return branches.map((branch, at) => (moved.has(at) ? first + at : branch));
}

export function isSameGrouping(some: number[], others: number[]): boolean {
  const pairs = new Set(some.map((branch, at) => `${branch} ${others[at]}`));
  return pairs.size === new Set(some).size && pairs.size === new Set(others).size;
}

function unused(branches: number[]): number {
  return branches.reduce((most, branch) => Math.max(most, branch), 0) + 1;
}

/** Small trees for the tests, in the form that the kernel sends. */

import { Folds } from "../src/drawing/outline";
import { type Nodes, updated } from "../src/session/nodes";
import type { About, Columns, Headline, Update } from "../src/session/protocol";

/** A leaf's rows by class, or a test's branches. */
export type Sketch = number[] | { branches: Sketch[] };

export const HEADLINE = {
  metric: "accuracy",
  is_accuracy: true,
  is_share: true,
  higher_is_better: true,
  rows_name: "validation",
  score: 0.75,
} as Headline;

export const ABOUT = { classes: ["no", "yes"], features: ["age"], event: null } as About;

export function columns<Row>(rows: Record<string, unknown>[]): Columns<Row> {
  const fields = Object.keys(rows[0] ?? { id: 0, counts: 0, rows: 0 });
  const entries = fields.map((field) => [field, rows.map((row) => row[field])]);
  return Object.fromEntries(entries);
}

export function update(revision: number, parts: Partial<Update> = {}): Update {
  return {
    since: revision ? revision - 1 : null,
    revision,
    headline: HEADLINE,
    shapes: columns([]),
    states: columns([]),
    event: null,
    captions: [],
    edits: { kept: 0, added: [] },
    earlier: null,
    by_hand: false,
    ...parts,
  };
}

/** Ids go level by level. */
export function opening(root: Sketch): Update {
  const queue = [root];
  const shapes = [];
  for (const [id, sketch] of queue.entries()) {
    const branches = "branches" in sketch ? sketch.branches : [];
    const counts = "branches" in sketch ? [0, 0] : sketch;
    shapes.push({
      id,
      feature: 0,
      first: queue.length,
      edges: branches.map((_, at) => `v${at}`),
      counts,
      rows: counts,
    });
    queue.push(...branches);
  }
  for (const { first, edges, counts } of shapes.toReversed()) {
    for (const child of shapes.slice(first, first + edges.length)) {
      for (const label of counts.keys()) counts[label] += child.counts[label];
    }
  }
  const states = shapes.map(({ id, counts }) => ({ id, label: Number(counts[1] > counts[0]) }));
  return update(0, { shapes: columns(shapes), states: columns(states) });
}

export function nodesOf(root: Sketch): Nodes {
  return updated([], opening(root));
}

export function withPruned(nodes: Nodes, id: number, pruned = 1): Nodes {
  return updated(nodes, update(1, { states: columns([{ id, pruned }]) }));
}

export function balanced(levels: number): Sketch {
  return levels ? { branches: [balanced(levels - 1), balanced(levels - 1)] } : [3, 1];
}

export const ALL = new Folds(true);

import { expect, test } from "vitest";
import { Folds, outline } from "../src/drawing/outline";
import { lineage } from "../src/session/nodes";
import { ALL, balanced, nodesOf, type Sketch, withPruned } from "./trees";

const times = (n: number, sketch: (at: number) => Sketch) =>
  Array.from({ length: n }, (_, at) => sketch(at));
function unfolded(...keys: string[]): Folds {
  const folds = new Folds();
  for (const key of keys) folds.set(key, true);
  return folds;
}
const shown = (branches: Sketch[], ...keys: string[]) =>
  outline(nodesOf({ branches }), unfolded("0", ...keys))
    .slice(1)
    .map((item) => (item.chip ? `${item.members.length} ${item.chip}` : item.key));

test("a folded node hides its subtree and stays a test", () => {
  const items = outline(nodesOf(balanced(2)), unfolded("0", "2"));
  expect(items.map((item) => item.key)).toEqual(["0", "1", "2", "5", "6"]);
  expect(items[1].kind).toBe("test");
});

test("a pruned node has no subtree to unfold, and gets it back when restored", () => {
  const pruned = withPruned(nodesOf(balanced(2)), 1);
  expect(outline(pruned, ALL).map((item) => item.kind)[1]).toBe("pruned");
  expect(outline(pruned, ALL)).toHaveLength(5);
  expect(lineage(pruned, 3)).toEqual([]);
  expect(lineage(withPruned(pruned, 1, 0), 3)).toEqual([0, 1, 3]);
});

test("empty branches share a chip", () => {
  const branches = [
    [0, 0],
    [5, 1],
    [0, 0],
    [1, 5],
    [0, 0],
  ];
  expect(shown(branches)).toEqual(["2", "4", "3 empty"]);
  expect(shown(branches, "0:empty")).toHaveLength(5);
});

test("four leaves of one class share a chip, and three do not", () => {
  expect(shown([...times(4, () => [5, 1]), ...times(3, () => [1, 5])])).toEqual([
    ...["5", "6", "7"],
    "4 class",
  ]);
});

test("a chip adds up its leaves' rows and lists their values", () => {
  const [, chip] = outline(nodesOf({ branches: times(4, () => [5, 1]) }), unfolded("0"));
  expect([chip.counts, chip.edge]).toEqual([[20, 4], "v0, v1, v2, v3"]);
});

test("a wide split keeps its heaviest branches in sight", () => {
  const branches = times(40, (at) => ({
    branches: [
      [at, 1],
      [1, at],
    ],
  }));
  expect(shown(branches)).toEqual(["35", "36", "37", "38", "39", "40", "34 more"]);
});

test("leaves taken out of a chip do not vanish into another", () => {
  const branches = times(20, () => [5, 1]);
  expect(shown(branches, "0:class0")).toHaveLength(20);
});

test("every node can be revealed, also from a chip within a chip", () => {
  const heavy = times(9, () => ({
    branches: [
      [50, 1],
      [1, 50],
    ],
  }));
  const nodes = nodesOf({ branches: [...heavy, ...times(5, () => [1, 0]), [0, 0], [0, 0]] });
  for (const { id } of nodes) {
    const folds = new Folds();
    folds.openAlong(nodes, lineage(nodes, id));
    expect(outline(nodes, folds).map((item) => item.key)).toContain(String(id));
  }
});

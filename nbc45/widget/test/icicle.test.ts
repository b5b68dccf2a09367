import { expect, test } from "vitest";
import { blockAt, icicle } from "../src/map/icicle";
import { balanced, nodesOf, withPruned } from "./trees";

test("a block is as wide as its rows, and a node with none has no block", () => {
  const nodes = nodesOf({
    branches: [
      [30, 0],
      [0, 0],
      {
        branches: [
          [5, 0],
          [0, 5],
        ],
      },
    ],
  });
  const sides = icicle(nodes, nodes[0]).map(({ node, left, right }) => [node.id, left, right]);
  expect(sides).toEqual([
    [0, 0, 1],
    [1, 0, 0.75],
    [3, 0.75, 1],
    [4, 0.75, 0.875],
    [5, 0.875, 1],
  ]);
});

test.each([1, 3, 4, 9])("the middle of each block leads to its node, at depth %i", (levels) => {
  const nodes = nodesOf(balanced(levels));
  const blocks = icicle(nodes, nodes[0]);
  expect(blocks).toHaveLength(nodes.length);
  for (const block of blocks) {
    const { left, right, top, bottom } = block;
    expect(top).toBeLessThan(bottom);
    expect(blockAt(blocks, (left + right) / 2, (top + bottom) / 2)).toBe(block);
  }
});

test("a pruned node is a leaf, and reaches the bottom", () => {
  const nodes = withPruned(nodesOf(balanced(3)), 1);
  expect(blockAt(icicle(nodes, nodes[0]), 0.1, 1).node.id).toBe(1);
});

test("a block too thin to divide stands for its subtree", () => {
  const nodes = nodesOf(balanced(9));
  const blocks = icicle(nodes, nodes[0], 1 / 20);
  expect(blocks).toHaveLength(63);
  expect(blocks.filter(({ bottom }) => bottom === 1)).toHaveLength(32);
});

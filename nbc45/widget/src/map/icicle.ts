/** The whole tree as an icicle: a row for each level, in which a node is as wide as its rows. */

import { sum } from "../format";
import { childrenOf, isTest, type Nodes, type TreeNode } from "../session/nodes";

/** However deep the tree, its first levels are tall enough for a name. The rest share what is left. */
const NAMED = { levels: 3, height: 0.16 };

/** Sides are shares of the map's width and height. A leaf reaches the bottom. */
export interface Block {
  node: TreeNode;
  left: number;
  right: number;
  top: number;
  bottom: number;
}

/**
 * The blocks of the subtree under `root`, level by level. Nodes with no rows have none.
 * A block thinner than `finest` stands for its subtree, and reaches the bottom.
 */
export function icicle(nodes: Nodes, root: TreeNode, finest = 0): Block[] {
  const divides = ({ node, left, right }: Block) => isTest(node) && right - left >= finest;
  const levels = [[{ node: root, left: 0, right: 1, top: 0, bottom: 1 }]];
  for (const level of levels) {
    const below: Block[] = [];
    for (const { node, left, right } of level.filter(divides)) {
      const children = childrenOf(nodes, node);
      const unit = (right - left) / sum(children.map(({ rows }) => sum(rows)));
      let at = left;
      for (const child of children) {
        const width = unit * sum(child.rows);
        if (width > 0) below.push({ node: child, left: at, right: at + width, top: 0, bottom: 1 });
        at += width;
      }
    }
    if (below.length) levels.push(below);
  }
  const n = levels.length;
  const tall = Math.max(1 / n, NAMED.height);
  const short = (1 - tall * NAMED.levels) / Math.max(n - NAMED.levels, 1);
  const topOf = (depth: number) =>
    tall * Math.min(depth, NAMED.levels) + short * Math.max(depth - NAMED.levels, 0);
  levels.forEach((level, depth) => {
    const [top, bottom] = [topOf(depth), topOf(depth + 1)];
    for (const block of level) {
      block.top = top;
      if (divides(block)) block.bottom = bottom;
    }
  });
  return levels.flat();
}

/** The deepest block that starts above a point, so that every point of the map leads to a node. */
export function blockAt(blocks: Block[], x: number, y: number): Block {
  return (
    blocks.findLast(({ left, right, top }) => left <= x && x <= right && top <= y) ?? blocks[0]
  );
}

/** What the colours of the map stand for. */

import { sum } from "../format";
import { isTest, type TreeNode } from "../session/nodes";
import type { About } from "../session/protocol";

/** Tests are paler than leaves, so that their names can be read and the leaves stand out. */
const TEST_OPACITY = 0.45;

export type Colouring = (node: TreeNode) => [color: string, opacity: number];

/** The class that a node answers, the stronger the more of its rows have it. */
export function byClass({ colors }: About): Colouring {
  const chance = 1 / colors.length;
  return (node) => {
    const purity = (node.counts[node.label] / sum(node.counts) - chance) / (1 - chance || 1);
    const strength = 0.35 + 0.6 * Math.max(purity, 0);
    return [colors[node.label], strength * (isTest(node) ? TEST_OPACITY : 1)];
  };
}

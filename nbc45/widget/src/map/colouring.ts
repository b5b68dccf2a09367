/** What the colours of the map stand for. */

import { sum } from "../format";
import { rateOf, shadeOf } from "../parts/Rate";
import type { TreeNode } from "../session/nodes";
import type { About } from "../session/protocol";

const [WRONG, NEUTRAL] = ["#e0402a", "#8a8f98"];

export type Colouring = (node: TreeNode) => [color: string, opacity: number];

/** The class that a node answers, the stronger the more of its rows have it. */
export function byClass({ colors }: About): Colouring {
  const chance = 1 / colors.length;
  return (node) => {
    const purity = (node.rows[node.label] / sum(node.rows) - chance) / (1 - chance || 1);
    const strength = 0.35 + 0.6 * Math.max(purity, 0);
    return [colors[node.label], strength];
  };
}

/** The event's rate, for a tree whose leaves all answer one class. */
export function byRate(root: TreeNode, event: number, { colors }: About): Colouring {
  return (node) => {
    const shade = shadeOf(rateOf(node.rows, event), rateOf(root.rows, event));
    return [colors[event], 0.15 + 0.85 * shade];
  };
}

/** The share of a node's validation rows that are misclassified. Full strength goes by the root's. */
export function byMistakes(root: TreeNode): Colouring {
  const rate = ({ val_wrong, val_rows }: TreeNode) => val_wrong / val_rows || 0;
  const strongest = Math.max(Math.min(2.5 * rate(root), 1), 0.05);
  return (node) => {
    if (!node.val_wrong) return [NEUTRAL, 0.18];
    const strength = 0.1 + 0.9 * Math.min(rate(node) / strongest, 1);
    return [WRONG, strength];
  };
}

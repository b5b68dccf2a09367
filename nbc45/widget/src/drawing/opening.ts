/** What is unfolded at first: the tree where its rows are, as far as it fits at full size. */

import { sum } from "../format";
import { childrenOf, type Nodes } from "../session/nodes";
import { MARGIN, type Size } from "./camera";
import { FOLD_TAB, layout, type Style } from "./layout";
import { Folds, type Item, MOST_BRANCHES, outline } from "./outline";

const MOST_TRIES = 60;
/** No stage has room for a tree of more leaves. */
const MOST_LEAVES = 40;
/** A branch with less of all rows does not get a card at the cost of a heavier one. */
const LIGHT = 0.04;
const FEWEST_BRANCHES = 2;
/** A node with less than this of the rows of one that stays folded is a twig. */
const TWIG = 0.2;
/** A node with more of all rows unfolds even if its branches end beyond the stage. */
const DOMINANT = 0.75;
/** An indented list may run on below the stage, to this many times its height. */
const LIST_STAGES = 1.6;

export function foldsToFit(nodes: Nodes, style: Style, size: Size): Folds {
  const height = style.indented ? LIST_STAGES * size.height : size.height;
  const overflow = (folds: Folds) => {
    const { left, right, top, bottom } = layout(outline(nodes, folds), style).bounds;
    const across = MARGIN + right - left + FOLD_TAB - size.width;
    return { across, down: bottom - top + MARGIN - height };
  };
  if (nodes[0].leaves <= MOST_LEAVES) {
    const { across, down } = overflow(new Folds(true));
    if (across <= 0 && down <= 0) return new Folds(true);
  }

  const folds = new Folds();
  const total = sum(nodes[0].rows);
  const unfoldIfItFits = (item: Item) => {
    const weights = childrenOf(nodes, item.members[0]).map(({ rows }) => sum(rows));
    const heavy = weights.filter((weight) => weight >= LIGHT * total).length;
    const dominant = item.weight > DOMINANT * total;
    const before = overflow(folds).across;
    for (let most = Math.min(Math.max(heavy, 3), MOST_BRANCHES); most >= FEWEST_BRANCHES; most--) {
      folds.set(item.key, true, most);
      const { across, down } = overflow(folds);
      const wideEnough = across <= Math.max(before, 0) || (dominant && before <= 0);
      if (wideEnough && down <= 0) return true;
      folds.set(item.key, false);
    }
    if (!item.parent) folds.set(item.key, true, FEWEST_BRANCHES);
    return !item.parent;
  };

  const tried = new Set<string>();
  for (let heaviestFolded = 0; tried.size < MOST_TRIES; ) {
    const [next] = outline(nodes, folds)
      .filter((item) => item.kind === "test" && !tried.has(item.key))
      .sort((a, b) => b.weight - a.weight);
    if (!next || next.weight < TWIG * heaviestFolded) break;
    tried.add(next.key);
    if (!unfoldIfItFits(next)) heaviestFolded ||= next.weight;
  }
  return folds;
}

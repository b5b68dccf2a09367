/** What is unfolded at first: the tree where its rows are, as far as it fits at full size. */

import { sum } from "../format";
import { childrenOf, type Nodes } from "../session/nodes";
import { MARGIN, type Size } from "./camera";
import { type Arrangement, FOLD_TAB, layout, type Style } from "./layout";
import { Folds, type Item, isFolded, MOST_BRANCHES, outline } from "./outline";

const MOST_TRIES = 60;
/** No stage has room for a tree of more leaves. */
const MOST_LEAVES = 40;
/** A branch with less of all rows does not get a card at the cost of a heavier one. */
const LIGHT = 0.04;
const FEWEST_BRANCHES = 2;
/** A node with less than this of the rows of one that stays folded is a twig. */
const TWIG = 0.2;
/** An indented list may run on below the stage, to this many times its height. */
const LIST_STAGES = 1.6;

/** Tight columns are harder to follow, so they must show this many times as much, or all. */
const TIGHT_GAIN = 1.2;

export interface Opening {
  folds: Folds;
  arrangement: Arrangement;
}

export function opening(nodes: Nodes, style: Style, size: Size): Opening {
  const tried = (arrangement: Arrangement) => {
    const folds = foldsToFit(nodes, { ...style, arrangement }, size);
    const items = outline(nodes, folds);
    // Each row counts once for each test that it is seen to pass.
    const shown = sum(items.slice(1).map(({ weight }) => weight));
    const whole = !items.some((item) => item.kind === "test" && isFolded(item));
    return { folds, arrangement, shown, whole };
  };
  if (style.arrangement === "list") return tried("list");
  const wide = tried("wide");
  if (wide.whole) return wide;
  const tight = tried("tight");
  return tight.whole || tight.shown >= TIGHT_GAIN * wide.shown ? tight : wide;
}

function foldsToFit(nodes: Nodes, style: Style, size: Size): Folds {
  const height = style.arrangement === "list" ? LIST_STAGES * size.height : size.height;
  const overflow = (folds: Folds) => {
    const needed = roomFor(nodes, folds, style);
    return { across: needed.width - size.width, down: needed.height - height };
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
    const before = overflow(folds).across;
    for (let most = Math.min(Math.max(heavy, 3), MOST_BRANCHES); most >= FEWEST_BRANCHES; most--) {
      folds.set(item.key, true, most);
      const { across, down } = overflow(folds);
      if (across <= Math.max(before, 0) && down <= 0) return true;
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

/** The least height at which the whole tree shows in columns of this width, or infinity. */
export function heightOfWhole(nodes: Nodes, style: Style, width: number): number {
  if (nodes[0].leaves > MOST_LEAVES) return Infinity;
  const heights = (["wide", "tight"] as const)
    .map((arrangement) => roomFor(nodes, new Folds(true), { ...style, arrangement }))
    .map((needed) => (needed.width <= width ? needed.height : Infinity));
  return Math.ceil(Math.min(...heights));
}

function roomFor(nodes: Nodes, folds: Folds, style: Style): Size {
  const { boxes, bounds } = layout(outline(nodes, folds), style);
  const beside = ({ kind }: Item) => (kind === "test" ? FOLD_TAB : MARGIN);
  const right = Math.max(...boxes.map(({ x, width, item }) => x + width + beside(item)));
  return { width: MARGIN + right - bounds.left, height: MARGIN + bounds.bottom - bounds.top };
}

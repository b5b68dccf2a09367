/** Where each item goes: in a column for each level or, in a narrow widget, in an indented list. */

import { hierarchy, tree } from "d3-hierarchy";
import type { About } from "../session/protocol";
import type { Item } from "./outline";
import { type Captions, type Words, wordsOf } from "./wording";

/** How far the fold button sticks out of a card. */
export const FOLD_TAB = 32;
/** The stretch in which a ribbon turns; its label has the stretch after it. */
export const BEND = 42;
export const INDENT = 26;
const NARROWEST_LABEL = 24;
const TIGHT_GAP = 36;
const SIBLING_GAP = 8;
const COUSIN_GAP = 16;
const ROOT_RIBBON = 56;

/** Wide columns have each condition on its ribbon. Tight ones and the list have it above its card. */
export type Arrangement = "wide" | "tight" | "list";

export interface Style {
  about: About;
  captions: Captions;
  arrangement: Arrangement;
}

export interface Point {
  x: number;
  y: number;
}

export interface Bounds {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

/** An item in place. `x` is its left side and `y` its middle. */
export interface Box extends Point {
  item: Item;
  parent: Box | null;
  words: Words;
  width: number;
  height: number;
  /** The room for its condition: on its left, or above it. */
  labelWidth: number;
  labelHeight: number;
  /** The ribbon that leads here: its width, and its middle's offset from the parent's. */
  ribbon: number;
  outlet: number;
  /** Where its movement began. */
  from: Point;
}

export interface Scene {
  boxes: Box[];
  byKey: Map<string, Box>;
  bounds: Bounds;
  indented: boolean;
}

export function layout(items: Item[], { about, captions, arrangement }: Style): Scene {
  const [wide, indented] = [arrangement === "wide", arrangement === "list"];
  const words = wordsOf(items, about, captions, wide);
  const byKey = new Map<string, Box>();
  const flows = new Map<Box | null, number>();
  const boxes = items.map((item, at) => {
    const parent = (item.parent && byKey.get(item.parent.key)) ?? null;
    const ribbon = (ROOT_RIBBON * item.weight) / items[0].weight;
    const flowed = flows.get(parent) ?? 0;
    flows.set(parent, flowed + ribbon);
    const box: Box = {
      item,
      parent,
      words: words[at],
      x: 0,
      y: 0,
      width: words[at].width,
      height: words[at].height,
      labelWidth: 0,
      labelHeight: wide || !parent ? 0 : words[at].edgeHeight,
      ribbon,
      outlet: flowed + (ribbon - (parent?.ribbon ?? 0)) / 2,
      from: { x: 0, y: 0 },
    };
    byKey.set(item.key, box);
    return box;
  });
  if (indented) placeInList(boxes);
  else placeInColumns(boxes, byKey, wide);
  for (const box of boxes) box.from = { x: box.x, y: box.y };
  return { boxes, byKey, bounds: boundsOf(boxes), indented };
}

/** Each column is as wide as its widest card, and Buchheim's tidy tree orders the cards in it. */
function placeInColumns(boxes: Box[], byKey: Map<string, Box>, wide: boolean) {
  const [lanes, widths]: number[][] = [[], []];
  for (const { item, words } of boxes) {
    const { depth } = item;
    lanes[depth] = depth && wide ? Math.max(lanes[depth] ?? NARROWEST_LABEL, words.edgeWidth) : 0;
    widths[depth] = Math.max(widths[depth] ?? 0, words.width);
  }
  const lefts = [0];
  for (let depth = 1; depth < lanes.length; depth++) {
    lefts.push(lefts[depth - 1] + widths[depth - 1] + (wide ? BEND + lanes[depth] : TIGHT_GAP));
  }
  const tall = ({ height, labelHeight }: Box) => height + labelHeight;
  const tidy = tree<Box>()
    .nodeSize([1, 1])
    .separation(
      (a, b) =>
        (tall(a.data) + tall(b.data)) / 2 + (a.parent === b.parent ? SIBLING_GAP : COUSIN_GAP),
    );
  const childrenOf = ({ item }: Box) => item.children.map(({ key }) => byKey.get(key) as Box);
  tidy(hierarchy(boxes[0], childrenOf)).eachBefore(({ data: box, depth, x: middle }) => {
    box.x = lefts[depth];
    box.y = Math.round(middle + box.labelHeight / 2);
    box.width = widths[depth];
    box.labelWidth = lanes[depth];
  });
}

function placeInList(boxes: Box[]) {
  const width = boxes.reduce((widest, box) => Math.max(widest, box.width), 0);
  let bottom = 0;
  for (const box of boxes) {
    box.width = width;
    box.x = INDENT * box.item.depth;
    box.y = bottom + box.labelHeight + box.height / 2;
    bottom = box.y + box.height / 2 + SIBLING_GAP / 2;
  }
}

/**
 * Shift a new scene so that the box with the key `anchor` stays where it was,
 * and let every box start from its old place, or from its parent's.
 */
export function succeed(before: Scene, after: Scene, anchor: string): Scene {
  const [old, kept] = [before, after].map((scene) => scene.byKey.get(anchor) ?? scene.boxes[0]);
  const [dx, dy] = [old.x - kept.x, old.y - kept.y];
  for (const box of after.boxes) {
    box.x += dx;
    box.y += dy;
    const { x, y } = before.byKey.get(box.item.key) ?? box.parent?.from ?? box;
    box.from = { x, y };
  }
  return { ...after, bounds: boundsOf(after.boxes) };
}

/** A box's place when its movement is `progress` (0 to 1) done. */
export function placeOf(box: Box, progress: number): Point {
  if (progress === 1) return box;
  const { x, y } = box.from;
  return { x: x + (box.x - x) * progress, y: y + (box.y - y) * progress };
}

export function boundsOf(boxes: Box[]): Bounds {
  const bounds = { left: Infinity, right: -Infinity, top: Infinity, bottom: -Infinity };
  for (const { x, y, width, height, labelHeight } of boxes) {
    bounds.left = Math.min(bounds.left, x);
    bounds.right = Math.max(bounds.right, x + width);
    bounds.top = Math.min(bounds.top, y - height / 2 - labelHeight);
    bounds.bottom = Math.max(bounds.bottom, y + height / 2);
  }
  return bounds;
}

/** The boxes whose card or label shows in `view`. */
export function boxesWithin({ boxes }: Scene, view: Bounds): Box[] {
  return boxes.filter(
    ({ x, y, width, height, labelWidth }) =>
      y + height / 2 > view.top &&
      y - height / 2 < view.bottom &&
      x + width > view.left &&
      x - labelWidth < view.right,
  );
}

export function middleOf({ x, y, width }: Box): Point {
  return { x: x + width / 2, y };
}

/** The box nearest to a point, where distances across count `stretch` times. */
export function nearestBox({ boxes }: Scene, { x, y }: Point, stretch: number): Box {
  const distance = (box: Box) => Math.hypot((middleOf(box).x - x) * stretch, box.y - y);
  return boxes.reduce((best, box) => (distance(box) < distance(best) ? box : best));
}

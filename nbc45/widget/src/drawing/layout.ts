/** Where each item goes: a column per level, and Buchheim's tidy tree within the columns. */

import { hierarchy, tree } from "d3-hierarchy";
import { abridged } from "../format";
import type { Item } from "./outline";

export const CARD_WIDTH = 158;
/** How far the fold button sticks out of a card. */
export const FOLD_TAB = 32;
/** The stretch in which a ribbon turns; its label has the stretch after it. */
export const BEND = 46;
const HEIGHTS = { test: 74, pruned: 74, leaf: 52, chip: 34 };
const LABEL_WIDTHS = { least: 24, most: 112 };
const SIBLING_GAP = 8;
const COUSIN_GAP = 16;
const ROOT_RIBBON = 56;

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
  height: number;
  labelWidth: number;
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
}

export function layout(items: Item[]): Scene {
  const labelWidths: number[] = [];
  for (const { depth, edge } of items) {
    labelWidths[depth] = Math.max(labelWidths[depth] ?? 0, labelWidth(abridged(edge)));
  }
  const lefts = [0];
  for (const width of labelWidths.slice(1)) {
    lefts.push(lefts[lefts.length - 1] + CARD_WIDTH + BEND + width);
  }

  const tidy = tree<Item>()
    .nodeSize([1, 1])
    .separation(
      (a, b) =>
        (HEIGHTS[a.data.kind] + HEIGHTS[b.data.kind]) / 2 +
        (a.parent === b.parent ? SIBLING_GAP : COUSIN_GAP),
    );
  const byKey = new Map<string, Box>();
  const flows = new Map<Box | null, number>();
  tidy(hierarchy(items[0])).eachBefore(({ data: item, x: middle }) => {
    const parent = (item.parent && byKey.get(item.parent.key)) ?? null;
    const ribbon = (ROOT_RIBBON * item.weight) / items[0].weight;
    const flowed = flows.get(parent) ?? 0;
    flows.set(parent, flowed + ribbon);
    const [x, y] = [lefts[item.depth], Math.round(middle)];
    byKey.set(item.key, {
      item,
      parent,
      x,
      y,
      height: HEIGHTS[item.kind],
      labelWidth: labelWidths[item.depth],
      ribbon,
      outlet: flowed + (ribbon - (parent?.ribbon ?? 0)) / 2,
      from: { x, y },
    });
  });
  const boxes = [...byKey.values()];
  return { boxes, byKey, bounds: boundsOf(boxes) };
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
  for (const { x, y, height } of boxes) {
    bounds.left = Math.min(bounds.left, x);
    bounds.right = Math.max(bounds.right, x + CARD_WIDTH);
    bounds.top = Math.min(bounds.top, y - height / 2);
    bounds.bottom = Math.max(bounds.bottom, y + height / 2);
  }
  return bounds;
}

/** The boxes whose card or label shows in `view`. */
export function boxesWithin({ boxes }: Scene, view: Bounds): Box[] {
  return boxes.filter(
    ({ x, y, height, labelWidth }) =>
      y + height / 2 > view.top &&
      y - height / 2 < view.bottom &&
      x + CARD_WIDTH > view.left &&
      x - labelWidth < view.right,
  );
}

export function middleOf({ x, y }: Box): Point {
  return { x: x + CARD_WIDTH / 2, y };
}

/** The box nearest to a point, where distances across count `stretch` times. */
export function nearestBox({ boxes }: Scene, { x, y }: Point, stretch: number): Box {
  const distance = (box: Box) => Math.hypot((middleOf(box).x - x) * stretch, box.y - y);
  return boxes.reduce((best, box) => (distance(box) < distance(best) ? box : best));
}

/** A generous guess, since measuring 10,000 labels would be slow. Chinese is twice as wide. */
function labelWidth(text: string): number {
  let width = 12;
  for (let at = 0; at < text.length && width < LABEL_WIDTHS.most; at++) {
    width += text.charCodeAt(at) > 0x2e7f ? 12.5 : 6.8;
  }
  return Math.round(Math.min(Math.max(width, LABEL_WIDTHS.least), LABEL_WIDTHS.most));
}

/** The names on each card and branch, in lines, and the room that they take. */

import { abridged, count } from "../format";
import type { About, NodeCaption } from "../session/protocol";
import { distinct, shortNames } from "../text/distinct";
import { type Font, PLAIN, TITLE } from "../text/measure";
import type { Item } from "./outline";

const LINE = 16;
/** The narrowest card holds its three figures. */
const CARD = { least: 158, most: 196, padding: 20 };
/** What shares a line with a class's name: its swatch and its share; with the rows, the scissors. */
const BESIDE = { swatch: 16, share: 36, rows: 100 };
const HEIGHTS = { test: 74, pruned: 74, leaf: 52, chip: 42 };
/** What the rate of an event, beside the bar, adds to the height. */
const RATE = 4;
/** A condition has less room beside its card than above it. */
const EDGE = { beside: 108, above: 152, padding: 10, line: 14 };
/** A name may take this many full lines. Breaking between words can make that one more. */
const LINES = 1.85;

export type Captions = ReadonlyMap<number, NodeCaption>;

export interface Words {
  /** The name that the user gave the node. */
  caption: string[];
  title: string[];
  edge: string[];
  width: number;
  height: number;
  edgeWidth: number;
  edgeHeight: number;
}

export function wordsOf(items: Item[], about: About, captions: Captions, beside: boolean): Words[] {
  const edgeRoom = beside ? EDGE.beside : EDGE.above;
  const edges = edgeTexts(
    items.map((item) => item.edge),
    edgeRoom,
  );
  const rated = about.event !== null;
  const besideLabel = BESIDE.swatch + (rated ? 0 : BESIDE.share);
  const classLines = linesOf(about.classes, CARD.most - CARD.padding - besideLabel);
  const featureLines = linesOf(about.features, CARD.most - CARD.padding);
  const named = [...captions.values()].filter(({ name }) => name);
  const captionLines = linesOf(
    named.map(({ name }) => name),
    CARD.most - CARD.padding,
  );
  const captionOf = new Map(named.map(({ id }, at) => [id, captionLines(at)]));
  return items.map((item, at) => {
    const { kind, members, chip } = item;
    const [node] = members;
    const label = chip && chip !== "class" ? [] : classLines(node.label);
    const feature = kind === "test" || kind === "pruned" ? featureLines(node.feature) : [];
    const title = kind === "test" ? feature : label;
    const caption = (!chip && captionOf.get(node.id)) || [];
    // A card is as wide pruned as whole, so that its button stays under the pointer.
    const text = Math.max(
      widest(caption, TITLE),
      widest(feature, TITLE),
      widest(label, TITLE) + besideLabel,
      PLAIN.width(count(item.weight)) + BESIDE.rows,
    );
    const remarks = !chip && kind !== "test" && node.relabelled ? 1 : 0;
    const extra = caption.length + Math.max(title.length - 1, 0) + remarks;
    const edge = PLAIN.wrap(edges[at], edgeRoom);
    return {
      caption,
      title,
      edge,
      width: Math.ceil(Math.max(text + CARD.padding, CARD.least)),
      height: HEIGHTS[kind] + LINE * extra + (rated && !chip ? RATE : 0),
      edgeWidth: Math.ceil(widest(edge, PLAIN)) + EDGE.padding,
      edgeHeight: EDGE.line * edge.length + 1,
    };
  });
}

function linesOf(names: string[], room: number): (at: number) => string[] {
  const short = shortNames(names, LINES * room, TITLE);
  const lines: string[][] = [];
  return (at) => (lines[at] ??= TITLE.wrap(short[at], room));
}

/** Long decimals are cut, unless two conditions would then read the same. */
function edgeTexts(edges: string[], room: number): string[] {
  const brief = edges.map(abridged);
  const meanings = new Map<string, string | null>();
  brief.forEach((text, at) => {
    meanings.set(text, meanings.has(text) && meanings.get(text) !== edges[at] ? null : edges[at]);
  });
  const texts = brief.map((text, at) => (meanings.get(text) === null ? edges[at] : text));
  return distinct(texts, LINES * room);
}

function widest(lines: string[], font: Font): number {
  return lines.reduce((most, line) => Math.max(most, font.width(line)), 0);
}

/** The canvas under the cards: ribbons, and in an overview, blocks in place of the cards. */

import type { About } from "../session/protocol";
import { shortNames } from "../text/distinct";
import { PLAIN } from "../text/measure";
import { type Camera, clamp, isOverview, type Size, toStage, viewOf } from "./camera";
import { BEND, type Box, INDENT, type Point, placeOf, type Scene } from "./layout";

const NEUTRAL = "#8a8f98";
const HAIRLINE = 1.5;
/** Narrower than this on screen, a ribbon is a line in its leading class's colour. */
const STRIPED = 3;
/** How much more opaque than a band are lines and blocks, which would be faint. */
const EMPHASIS = 1.6;
/** The least distance on screen between two painted boxes of one column. */
const GRAIN = 2;
/** Names are cut to whole steps of room, so that zooming does not cut them anew in each frame. */
const NAME = { height: 12, step: 16, leastRoom: 32 };
/** How much thinner than a ribbon is the line of an indented list. */
const THINNING = 5;
export const OPACITY = { faded: 0.25, usual: 0.58, lit: 0.75 };

export interface Painting {
  scene: Scene;
  camera: Camera;
  size: Size;
  about: About;
  /** How far, from 0 to 1, the boxes have moved to their places. */
  progress: number;
  opacity(box: Box): number;
}

type Pen = CanvasRenderingContext2D;

export function paint(canvas: HTMLCanvasElement, painting: Painting) {
  const { camera, size, progress, opacity } = painting;
  const pen = canvas.getContext("2d") as Pen;
  pen.reset();
  pen.scale(canvas.width / size.width, canvas.height / size.height);
  const boxes = worthPainting(painting);
  for (const box of boxes) {
    const place = toStage(camera, placeOf(box, progress));
    pen.globalAlpha = opacity(box);
    if (box.parent && painting.scene.indented) elbow(pen, box, box.parent, painting);
    else if (box.parent) {
      const { x, y } = toStage(camera, placeOf(box.parent, progress));
      const start = {
        x: x + box.parent.width * camera.zoomAcross,
        y: y + box.outlet * camera.zoomAcross,
      };
      ribbon(pen, box, start, place, painting);
    }
    if (isOverview(camera)) block(pen, box, place, painting);
  }
  if (isOverview(camera)) names(pen, boxes, painting);
}

/** The boxes that show, or whose ribbons do, without those that others of their column cover. */
export function worthPainting({ scene, camera, size, opacity }: Painting): Box[] {
  const view = viewOf(camera, size);
  const lastOfColumn: number[] = [];
  return scene.boxes.filter((box) => {
    const { x, y, height } = box.parent ?? box;
    if (box.x + box.width < view.left || x > view.right) return false;
    if (Math.max(box.y, y) + height < view.top) return false;
    if (Math.min(box.y, y) - height > view.bottom) return false;
    const covered = (box.y - lastOfColumn[box.item.depth]) * camera.zoom < GRAIN;
    if (covered && opacity(box) < OPACITY.lit) return false;
    lastOfColumn[box.item.depth] = box.y;
    return true;
  });
}

function block(pen: Pen, box: Box, { x, y }: Point, { camera, about, opacity }: Painting) {
  const { kind, members } = box.item;
  const height = blockHeight(box, camera);
  const neutral = kind === "test" || kind === "chip";
  pen.globalAlpha = Math.min(1, opacity(box) * (neutral ? 1 / EMPHASIS : EMPHASIS));
  pen.fillStyle = neutral ? NEUTRAL : about.colors[members[0].label];
  pen.fillRect(x, y - height / 2, box.width * camera.zoomAcross, height);
}

function blockHeight(box: Box, { zoom, zoomAcross }: Camera): number {
  return Math.max(box.height * zoom, box.ribbon * zoomAcross, HAIRLINE);
}

/** The features of the tests that have room in their blocks, or above them. */
function names(pen: Pen, boxes: Box[], { camera, about, progress }: Painting) {
  const { color } = getComputedStyle(pen.canvas);
  Object.assign(pen, { globalAlpha: 1, fillStyle: color, font: PLAIN.css, textBaseline: "middle" });
  const bottomOfColumn: number[] = [];
  for (const box of boxes) {
    const { kind, depth, members } = box.item;
    const { x, y } = toStage(camera, placeOf(box, progress));
    const half = blockHeight(box, camera) / 2;
    const within = 2 * half >= NAME.height;
    const clear = within || y - half - (bottomOfColumn[depth] ?? 0) >= NAME.height;
    const room = NAME.step * Math.floor((box.width * camera.zoomAcross) / NAME.step);
    if (kind === "test" && clear && room >= NAME.leastRoom) {
      const name = shortNames(about.features, room)[members[0].feature];
      pen.fillText(name, x + 1, within ? y : y - half - NAME.height / 2);
    }
    bottomOfColumn[depth] = y + half;
  }
}

/** In an indented list, a line from under the parent. Those of siblings run side by side. */
function elbow(pen: Pen, box: Box, parent: Box, { about, camera, progress }: Painting) {
  const [above, end] = [parent, box].map((each) => toStage(camera, placeOf(each, progress)));
  const x = above.x + (INDENT / 2 - box.outlet / THINNING) * camera.zoomAcross;
  pen.beginPath();
  pen.moveTo(x, above.y);
  pen.arcTo(x, end.y, end.x, end.y, (INDENT / 4) * camera.zoom);
  pen.lineTo(end.x, end.y);
  pen.lineWidth = Math.max((box.ribbon / THINNING) * camera.zoomAcross, HAIRLINE);
  pen.strokeStyle = leadingColor(box, about);
  pen.stroke();
}

function leadingColor({ item: { counts, weight } }: Box, { colors }: About): string {
  return weight ? colors[counts.indexOf(Math.max(...counts))] : NEUTRAL;
}

function ribbon(pen: Pen, box: Box, start: Point, end: Point, { about, camera }: Painting) {
  const { counts, weight } = box.item;
  const scale = camera.zoomAcross;
  const width = box.ribbon * scale;
  const turned = Math.min(start.x + (BEND + box.labelWidth / 6) * scale, end.x);
  const steepness = clamp((end.y - start.y) / (turned - start.x), -1, 1);
  // Inner borders turn earlier, so that steep bands keep their width and stay off each other.
  const turn = (offset: number) =>
    clamp((start.x + turned) / 2 - (box.outlet * scale + offset) * steepness, start.x, turned);
  const along = (offset: number) => {
    const [from, to] = [start.y + offset, end.y + offset];
    pen.beginPath();
    pen.moveTo(start.x, from);
    pen.bezierCurveTo(turn(offset), from, turn(offset), to, turned, to);
    pen.lineTo(end.x, to);
  };

  if (width < STRIPED) {
    along(0);
    pen.globalAlpha = Math.min(1, EMPHASIS * pen.globalAlpha);
    pen.lineWidth = Math.max(width, isOverview(camera) ? 1 : HAIRLINE);
    pen.strokeStyle = leadingColor(box, about);
    return pen.stroke();
  }
  let top = -width / 2;
  counts.forEach((rows, label) => {
    if (!rows) return;
    const bottom = top + (width * rows) / weight;
    const [from, to] = [start.y + bottom, end.y + bottom];
    along(top);
    pen.lineTo(end.x, to);
    pen.lineTo(turned, to);
    pen.bezierCurveTo(turn(bottom), to, turn(bottom), from, start.x, from);
    pen.fillStyle = about.colors[label];
    pen.fill();
    top = bottom;
  });
}

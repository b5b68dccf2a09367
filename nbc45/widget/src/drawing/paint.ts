/** The canvas under the cards: ribbons, and the cards themselves when they are too small to read. */

import { type Camera, clamp, type Size, viewOf } from "./camera";
import { BEND, type Box, boxesWithin, CARD_WIDTH, type Point, placeOf, type Scene } from "./layout";
import { LEGIBLE_ZOOM } from "./view";

const NEUTRAL = "#8a8f98";
const HAIRLINE = 1.5;
/** Narrower than this on screen, a ribbon is a line in its leading class's colour. */
const STRIPED = 3;
/** How much more opaque than a band are lines and blocks, which would be faint. */
const EMPHASIS = 1.6;

export interface Painting {
  scene: Scene;
  camera: Camera;
  size: Size;
  progress: number;
  colors: string[];
  opacity(box: Box): number;
}

export function paint(pen: CanvasRenderingContext2D, painting: Painting) {
  const { scene, camera, size, progress, colors, opacity } = painting;
  const view = viewOf(camera, size);
  const density = pen.canvas.width / size.width;
  const scale = camera.zoom * density;
  pen.reset();
  pen.setTransform(scale, 0, 0, scale, camera.x * density, camera.y * density);

  for (const box of scene.boxes) {
    const { parent } = box;
    if (!parent || box.x < view.left || parent.x + CARD_WIDTH > view.right) continue;
    if (Math.max(box.y, parent.y) + parent.ribbon < view.top) continue;
    if (Math.min(box.y, parent.y) - parent.ribbon > view.bottom) continue;
    const { x, y } = placeOf(parent, progress);
    pen.globalAlpha = opacity(box);
    ribbon(pen, box, { x: x + CARD_WIDTH, y: y + box.outlet }, placeOf(box, progress), painting);
  }

  if (camera.zoom >= LEGIBLE_ZOOM) return;
  const least = HAIRLINE / camera.zoom;
  for (const box of boxesWithin(scene, view)) {
    const { kind, members } = box.item;
    const { x, y } = placeOf(box, progress);
    const height = Math.max(box.height, least);
    pen.globalAlpha = Math.min(1, EMPHASIS * opacity(box));
    pen.fillStyle = kind === "test" || kind === "chip" ? NEUTRAL : colors[members[0].label];
    pen.fillRect(x, y - height / 2, Math.max(CARD_WIDTH, least), height);
  }
}

function ribbon(
  pen: CanvasRenderingContext2D,
  box: Box,
  start: Point,
  end: Point,
  painting: Painting,
) {
  const { counts, weight } = box.item;
  const { colors, camera } = painting;
  const turned = Math.min(start.x + BEND + box.labelWidth / 3, end.x);
  const steepness = clamp((end.y - start.y) / (turned - start.x), -1, 1);
  // Each border turns a little earlier or later, so that a steep band keeps its width.
  const turn = (offset: number) => (start.x + turned) / 2 - offset * steepness;
  const along = (offset: number) => {
    const [from, to] = [start.y + offset, end.y + offset];
    pen.beginPath();
    pen.moveTo(start.x, from);
    pen.bezierCurveTo(turn(offset), from, turn(offset), to, turned, to);
    pen.lineTo(end.x, to);
  };

  if (box.ribbon * camera.zoom < STRIPED) {
    along(0);
    pen.globalAlpha = Math.min(1, EMPHASIS * pen.globalAlpha);
    pen.lineWidth = Math.max(box.ribbon, HAIRLINE, 1 / camera.zoom);
    pen.strokeStyle = weight ? colors[counts.indexOf(Math.max(...counts))] : NEUTRAL;
    return pen.stroke();
  }
  let top = -box.ribbon / 2;
  counts.forEach((rows, label) => {
    if (!rows) return;
    const bottom = top + (box.ribbon * rows) / weight;
    const [from, to] = [start.y + bottom, end.y + bottom];
    along(top);
    pen.lineTo(end.x, to);
    pen.lineTo(turned, to);
    pen.bezierCurveTo(turn(bottom), to, turn(bottom), from, start.x, from);
    pen.fillStyle = colors[label];
    pen.fill();
    top = bottom;
  });
}

/** Pan and zoom. A point of the scene is at `point * zoom + camera` on the stage. */

import type { Bounds, Point } from "./layout";

export const MARGIN = 14;
const ZOOMS = { least: 0.001, most: 2.5 };
/** How much of the tree stays on the stage, however far it is dragged. */
const FOOTHOLD = 60;

export interface Camera extends Point {
  zoom: number;
}

export interface Size {
  width: number;
  height: number;
}

export function viewOf({ x, y, zoom }: Camera, { width, height }: Size): Bounds {
  return {
    left: -x / zoom,
    top: -y / zoom,
    right: (width - x) / zoom,
    bottom: (height - y) / zoom,
  };
}

export function zoomed(camera: Camera, factor: number, about: Point): Camera {
  const zoom = clamp(camera.zoom * factor, ZOOMS.least, ZOOMS.most);
  const ratio = zoom / camera.zoom;
  return {
    x: about.x - (about.x - camera.x) * ratio,
    y: about.y - (about.y - camera.y) * ratio,
    zoom,
  };
}

/** All of `bounds`, at full size at most. */
export function fitting({ left, right, top, bottom }: Bounds, size: Size): Camera {
  const across = (size.width - 3 * MARGIN) / (right - left);
  const zoom = clamp(Math.min(across, (size.height - MARGIN) / (bottom - top)), ZOOMS.least, 1);
  return { x: MARGIN - left * zoom, y: (size.height - (top + bottom) * zoom) / 2, zoom };
}

/** Full size, with the root at the left, and the whole height in view if it fits. */
export function atRoot(root: Point, { top, bottom }: Bounds, size: Size): Camera {
  const middle = bottom - top <= size.height ? (top + bottom) / 2 : root.y;
  return { x: MARGIN - root.x, y: size.height / 2 - middle, zoom: 1 };
}

/** The least pan that brings `target` into view; its top left corner if it is too large. */
export function showing(camera: Camera, target: Bounds, size: Size): Camera {
  const { zoom } = camera;
  const pan = (at: number, start: number, end: number, room: number) =>
    Math.max(Math.min(at, room - end * zoom - MARGIN / 2), MARGIN / 2 - start * zoom);
  return {
    x: pan(camera.x, target.left, target.right, size.width),
    y: pan(camera.y, target.top, target.bottom, size.height),
    zoom,
  };
}

export function tethered({ x, y, zoom }: Camera, bounds: Bounds, size: Size): Camera {
  return {
    x: clamp(x, FOOTHOLD - bounds.right * zoom, size.width - FOOTHOLD - bounds.left * zoom),
    y: clamp(y, FOOTHOLD - bounds.bottom * zoom, size.height - FOOTHOLD - bounds.top * zoom),
    zoom,
  };
}

export function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}

/** Pan and zoom. */

import type { Bounds, Point } from "./layout";

export const MARGIN = 14;
/** Below this zoom text is unreadable, and the stage shows an overview in place of cards. */
const LEGIBLE_ZOOM = 0.5;
const MOST_ZOOM = 2.5;
/** How much of the tree stays on the stage, however far it is dragged. */
const FOOTHOLD = 60;

/** An overview stops narrowing once the tree fits, for a large tree is far taller than wide. */
export interface Camera extends Point {
  zoom: number;
  zoomAcross: number;
}

export interface Size {
  width: number;
  height: number;
}

export const FULL_SIZE = { zoom: 1, zoomAcross: 1 };

export function isOverview({ zoom }: Camera): boolean {
  return zoom < LEGIBLE_ZOOM;
}

export function toStage(camera: Camera, { x, y }: Point): Point {
  return { x: x * camera.zoomAcross + camera.x, y: y * camera.zoom + camera.y };
}

export function toScene(camera: Camera, { x, y }: Point): Point {
  return { x: (x - camera.x) / camera.zoomAcross, y: (y - camera.y) / camera.zoom };
}

export function viewOf(camera: Camera, { width, height }: Size): Bounds {
  const { x: left, y: top } = toScene(camera, { x: 0, y: 0 });
  const { x: right, y: bottom } = toScene(camera, { x: width, y: height });
  return { left, top, right, bottom };
}

/** The camera that puts a point of the scene at a point of the stage. */
export function pinning(point: Point, at: Point, { zoom, zoomAcross } = FULL_SIZE): Camera {
  return { x: at.x - point.x * zoomAcross, y: at.y - point.y * zoom, zoom, zoomAcross };
}

/** Zooming out ends with the camera `whole`, or else with the last legible size. */
export function zoomed(camera: Camera, factor: number, about: Point, whole: Camera): Camera {
  const zoom = clamp(camera.zoom * factor, Math.min(whole.zoom, LEGIBLE_ZOOM), MOST_ZOOM);
  const zoomAcross = Math.max(zoom, Math.min(whole.zoomAcross, LEGIBLE_ZOOM));
  return pinning(toScene(camera, about), about, { zoom, zoomAcross });
}

/** All of the bounds, at full size at most. */
export function fitting(bounds: Bounds, { width, height }: Size, margin = MARGIN): Camera {
  const { left, right, top, bottom } = bounds;
  const across = (width - 2 * margin) / (right - left);
  const zoom = Math.min(across, (height - 2 * margin) / (bottom - top), 1);
  const zoomAcross = Math.max(zoom, Math.min(across, LEGIBLE_ZOOM));
  const middle = { x: left, y: (top + bottom) / 2 };
  return pinning(middle, { x: margin, y: height / 2 }, { zoom, zoomAcross });
}

/** Full size, with the root at the left, and the whole height in view if it fits. */
export function atRoot(root: Point, { top, bottom }: Bounds, size: Size): Camera {
  const middle = Math.max(root.y, top + size.height / 2 - MARGIN / 2);
  const y = bottom - top <= size.height ? (top + bottom) / 2 : middle;
  return pinning({ x: root.x, y }, { x: MARGIN, y: size.height / 2 });
}

/** The least pan that brings `target` into view; its top left corner if it is too large. */
export function showing(camera: Camera, target: Bounds, size: Size): Camera {
  const { zoom } = camera;
  const pan = (at: number, start: number, end: number, room: number) =>
    Math.max(Math.min(at, room - end * zoom - MARGIN / 2), MARGIN / 2 - start * zoom);
  return {
    ...camera,
    x: pan(camera.x, target.left, target.right, size.width),
    y: pan(camera.y, target.top, target.bottom, size.height),
  };
}

export function tethered(camera: Camera, bounds: Bounds, { width, height }: Size): Camera {
  const { x, y, zoom, zoomAcross: across } = camera;
  return {
    ...camera,
    x: clamp(x, FOOTHOLD - bounds.right * across, width - FOOTHOLD - bounds.left * across),
    y: clamp(y, FOOTHOLD - bounds.bottom * zoom, height - FOOTHOLD - bounds.top * zoom),
  };
}

export function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}

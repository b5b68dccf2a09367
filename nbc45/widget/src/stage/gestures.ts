import { clamp, isOverview } from "../drawing/camera";
import type { TreeView } from "../drawing/view";

/** A press that moves less than this is a click. */
const SLIP = 4;
const LINE_HEIGHT = 16;

/** Drag to pan, Ctrl and the wheel to zoom. The wheel alone pans once the stage is entered. */
export function listenToGestures(stage: HTMLElement, view: TreeView) {
  let last: PointerEvent | null = null;
  let entered = false;
  const pointOf = ({ clientX, clientY }: MouseEvent) => {
    const { left, top } = stage.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  };

  stage.addEventListener("pointerdown", (event) => {
    entered = true;
    if (event.button === 0 && !(event.target as Element).closest(".note")) last = event;
  });
  stage.addEventListener("mousedown", (event) => {
    if ((event.target as Element).closest(".card, .note")) return;
    event.preventDefault();
    stage.querySelector<HTMLElement>("[role=tree]")?.focus({ preventScroll: true });
  });
  stage.addEventListener("pointermove", (event) => {
    if (!last || !event.buttons) return;
    const [dx, dy] = [event.clientX - last.clientX, event.clientY - last.clientY];
    if (!stage.hasPointerCapture(event.pointerId) && Math.hypot(dx, dy) < SLIP) return;
    // Capturing also keeps the click that ends a drag from the card where it began.
    stage.setPointerCapture(event.pointerId);
    view.pan(dx, dy);
    last = event;
  });
  stage.addEventListener("pointerup", (event) => {
    const clicked = last && !stage.hasPointerCapture(event.pointerId);
    if (clicked && isOverview(view.camera.peek())) view.dive(pointOf(event));
    last = null;
  });
  stage.addEventListener("pointerleave", () => {
    entered = false;
  });
  stage.addEventListener("keydown", ({ key }) => {
    entered = key !== "Escape";
  });
  stage.addEventListener(
    "wheel",
    (event) => {
      const zooms = event.ctrlKey || event.metaKey;
      if (!zooms && !entered) return;
      event.preventDefault();
      const unit = event.deltaMode ? LINE_HEIGHT : 1;
      const [dx, dy] = [event.deltaX * unit, event.deltaY * unit];
      if (zooms) view.zoom(2 ** (-clamp(dy, -30, 30) / 100), pointOf(event));
      else view.pan(-dx, -dy);
    },
    { passive: false },
  );
}

import { useMemo } from "preact/hooks";
import { fitting, isOverview, toScene, toStage, viewOf } from "../drawing/camera";
import { useExplorer } from "../explorer";
import { Canvas } from "./Canvas";

const SIZE = { width: 104, height: 132 };
const PADDING = 6;
/** A tree this many stages tall is easy to get lost in. */
const TALL = 2;

/** All that is unfolded, with the part in view. A press goes there; the keyboard has Fit. */
export function Minimap() {
  const { view } = useExplorer();
  const [{ bounds }, camera, size] = [view.scene.value, view.camera.value, view.size.value];
  const whole = useMemo(() => fitting(bounds, SIZE, PADDING), [bounds]);
  const tall = (bounds.bottom - bounds.top) * camera.zoom > TALL * size.height;
  if (!size.height || !tall || isOverview(camera)) return null;

  const { left, top, right, bottom } = viewOf(camera, size);
  const middle = toStage(whole, { x: (left + right) / 2, y: (top + bottom) / 2 });
  const frame = {
    left: `${middle.x}px`,
    top: `${middle.y}px`,
    width: `${(right - left) * whole.zoomAcross}px`,
    height: `${(bottom - top) * whole.zoom}px`,
  };
  const go = (event: PointerEvent) => {
    if (!event.buttons) return;
    event.stopPropagation();
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    view.centre(toScene(whole, { x: event.offsetX, y: event.offsetY }));
  };
  return (
    <div
      class="minimap"
      style={{ width: `${SIZE.width}px`, height: `${SIZE.height}px` }}
      onPointerDown={go}
      onPointerMove={go}
    >
      <Canvas camera={whole} size={SIZE} />
      <span style={frame} />
    </div>
  );
}

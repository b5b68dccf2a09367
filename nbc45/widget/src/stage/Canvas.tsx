import { useLayoutEffect, useRef } from "preact/hooks";
import type { Camera, Size } from "../drawing/camera";
import type { Box } from "../drawing/layout";
import { OPACITY, paint } from "../drawing/paint";
import { useExplorer } from "../explorer";

interface Props {
  camera: Camera;
  size: Size;
  progress?: number;
}

/** The scene as a camera sees it, with what is lit up or about to be pruned. */
export function Canvas({ camera, size, progress = 1 }: Props) {
  const { view, session } = useExplorer();
  const canvas = useRef<HTMLCanvasElement>(null);
  const [scene, spotlight, doomed] = [view.scene.value, view.spotlight.value, view.doomed.value];
  const opacity = (box: Box) => {
    if (doomed.has(box)) return OPACITY.faded;
    if (!spotlight) return OPACITY.usual;
    return box.item.members.some(({ id }) => spotlight.trail.has(id)) ? OPACITY.lit : OPACITY.faded;
  };
  useLayoutEffect(() => {
    const { about } = session;
    paint(canvas.current as HTMLCanvasElement, { scene, camera, size, about, progress, opacity });
  }, [scene, camera, size, progress, spotlight, doomed]);
  const pixels = (length: number) => Math.round(length * devicePixelRatio);
  return <canvas ref={canvas} width={pixels(size.width)} height={pixels(size.height)} />;
}

import type { ReadonlySignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Box } from "../drawing/layout";
import { paint } from "../drawing/paint";
import { useExplorer } from "../explorer";

const OPACITY = { faded: 0.1, usual: 0.45, lit: 0.65 };

export function Ribbons({ progress }: { progress: ReadonlySignal<number> }) {
  const { view, session } = useExplorer();
  const canvas = useRef<HTMLCanvasElement>(null);
  const [size, spotlight, doomed] = [view.size.value, view.spotlight.value, view.doomed.value];
  const opacity = (box: Box) => {
    if (doomed.has(box)) return OPACITY.faded;
    if (!spotlight) return OPACITY.usual;
    return box.item.members.some(({ id }) => spotlight.trail.has(id)) ? OPACITY.lit : OPACITY.faded;
  };
  const painting = {
    scene: view.scene.value,
    camera: view.camera.value,
    progress: progress.value,
    colors: session.about.colors,
    size,
    opacity,
  };
  useLayoutEffect(() => {
    const pen = canvas.current?.getContext("2d");
    if (pen && size.width) paint(pen, painting);
  });
  const pixels = (length: number) => Math.round(length * devicePixelRatio);
  return <canvas ref={canvas} width={pixels(size.width)} height={pixels(size.height)} />;
}

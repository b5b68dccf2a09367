import { useComputed, useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { isOverview, viewOf } from "../drawing/camera";
import { boxesWithin } from "../drawing/layout";
import { useExplorer } from "../explorer";
import { tr } from "../language";
import { Canvas } from "./Canvas";
import { Card } from "./Card";
import { listenToGestures } from "./gestures";
import { onTreeKey } from "./keys";
import { Notes } from "./Notes";
import { Preview } from "./Preview";

const MOVE_MS = 180;
/** A narrower explorer has no room for three columns of cards, and indents them instead. */
const NARROW = 600;
/** The stage opens up to this tall, if it then shows the whole tree. */
const TALLEST = 680;
/** Laying out more takes several frames, so the new score is painted first. */
const MANY_BOXES = 1500;

/** The tree. Only the cards in view are in the document. */
export function Stage() {
  const explorer = useExplorer();
  const { view, session } = explorer;
  const stage = useRef<HTMLDivElement>(null);
  const progress = useMovement();

  useLayoutEffect(() => {
    const element = stage.current as HTMLElement;
    const observer = new ResizeObserver(() => {
      if (!view.size.peek().width) {
        const whole = view.heightOfWhole(element.clientWidth);
        if (whole <= TALLEST) element.style.setProperty("--whole", `${whole + 1}px`);
      }
      const narrow = (element.closest(".nbc45") as Element).clientWidth < NARROW;
      view.resize({ width: element.clientWidth, height: element.clientHeight }, narrow);
    });
    observer.observe(element);
    listenToGestures(element, view);
    const follow = () =>
      view.setNodes(explorer.drawn.peek(), session.captions.peek(), session.about);
    const unsubscribe = explorer.drawn.subscribe(() => {
      if (view.scene.peek().boxes.length < MANY_BOXES) follow();
      else requestAnimationFrame(() => setTimeout(follow));
    });
    return () => {
      observer.disconnect();
      unsubscribe();
    };
  }, []);

  const [scene, camera, focused] = [view.scene.value, view.camera.value, view.focused.value];
  const size = view.size.value;
  const overview = isOverview(camera);
  const boxes = overview ? [] : boxesWithin(scene, viewOf(camera, size));
  if (!boxes.includes(focused)) boxes.push(focused);
  return (
    <div
      ref={stage}
      class={["stage", overview && "overview", explorer.staged.value && "stepping"]
        .filter(Boolean)
        .join(" ")}
    >
      <Canvas camera={camera} size={size} progress={progress.value} />
      <World>
        <div
          role="tree"
          aria-label={tr("Decision tree")}
          tabIndex={-1}
          onKeyDown={(event) => onTreeKey(event, explorer)}
        >
          {boxes.map((box) => (
            <Card key={box.item.key} box={box} progress={progress.value} />
          ))}
        </div>
      </World>
      {overview && <span class="caption muted">{tr("Overview: click to go to a node")}</span>}
      <Notes />
      <Preview />
    </div>
  );
}

function World({ children }: { children: ComponentChildren }) {
  const { camera } = useExplorer().view;
  const style = useComputed(() => {
    const { x, y, zoom } = camera.value;
    return `transform: translate(${Math.round(x)}px, ${Math.round(y)}px) scale(${zoom})`;
  });
  return (
    <div class="world" style={style}>
      {children}
    </div>
  );
}

/** How far, from 0 to 1, the boxes have moved to their places in the latest layout. */
function useMovement() {
  const { scene } = useExplorer().view;
  const progress = useSignal(1);
  useLayoutEffect(() => {
    let frame = 0;
    const unsubscribe = scene.subscribe(({ boxes }) => {
      cancelAnimationFrame(frame);
      const moves = boxes.some(({ x, y, from }) => x !== from.x || y !== from.y);
      const animated = moves && !matchMedia("(prefers-reduced-motion: reduce)").matches;
      const start = performance.now();
      const step = () => {
        const time = animated ? Math.min((performance.now() - start) / MOVE_MS, 1) : 1;
        progress.value = 1 - (1 - time) ** 3;
        if (time < 1) frame = requestAnimationFrame(step);
      };
      step();
    });
    return () => {
      cancelAnimationFrame(frame);
      unsubscribe();
    };
  }, []);
  return progress;
}

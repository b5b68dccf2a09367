import type { Box, Scene } from "../drawing/layout";
import { isFolded } from "../drawing/outline";
import type { Explorer } from "../explorer";

export const ZOOM_STEP = 1.25;
const PAN_STEP = 80;
const PANS: Record<string, [number, number]> = {
  ArrowLeft: [PAN_STEP, 0],
  ArrowRight: [-PAN_STEP, 0],
  ArrowUp: [0, PAN_STEP],
  ArrowDown: [0, -PAN_STEP],
};

/** Where a key takes the focus in WAI-ARIA's tree pattern, or "toggle" if it folds or unfolds. */
export function step({ boxes }: Scene, box: Box, key: string): Box | "toggle" | undefined {
  const at = boxes.indexOf(box);
  const open = box.item.children.length > 0;
  switch (key) {
    case "ArrowDown":
      return boxes[at + 1] ?? box;
    case "ArrowUp":
      return boxes[at - 1] ?? box;
    case "ArrowRight":
      return isFolded(box.item) ? "toggle" : open ? boxes[at + 1] : box;
    case "ArrowLeft":
      return open ? "toggle" : (box.parent ?? box);
    case "Home":
      return boxes[0];
    case "End":
      return boxes.at(-1);
  }
}

export function onTreeKey(event: KeyboardEvent, explorer: Explorer) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const action = actionOf(event, explorer);
  if (!action) return;
  event.preventDefault();
  action();
}

function actionOf({ key, shiftKey, target }: KeyboardEvent, explorer: Explorer) {
  const { view } = explorer;
  const box = view.focused.peek();
  const { item } = box;
  const [node] = item.members;
  if (shiftKey && key in PANS) return () => view.pan(...PANS[key]);

  const next = step(view.scene.peek(), box, key);
  if (next === "toggle") return () => view.toggle(item);
  if (next) {
    return () => {
      view.focus(next.item.key);
      view.show(next);
    };
  }
  switch (key) {
    case "Enter":
    case " ":
      if (shiftKey || target instanceof HTMLButtonElement) return;
      return () => (item.chip ? view.toggle(item) : explorer.inspect(node));
    case "p":
    case "P":
    case "Delete":
      return () => item.chip || explorer.pruneOrRestore(node);
    case "+":
    case "=":
      return () => view.zoom(ZOOM_STEP);
    case "-":
      return () => view.zoom(1 / ZOOM_STEP);
    case "f":
    case "F":
      return () => view.fit();
    case "0":
      return () => view.toRoot();
  }
}

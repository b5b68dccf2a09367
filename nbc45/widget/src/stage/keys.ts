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

/** Whether a key was pressed on a card that the user can see: not off the stage, covered or scrolled away. */
function isOnSeenCard({ target }: KeyboardEvent): boolean {
  const card = (target as Element).closest(".card");
  if (!card) return false;
  const { x, y, width, height } = card.getBoundingClientRect();
  const page = card.getRootNode() as Document | ShadowRoot;
  return card.contains(page.elementFromPoint(x + width / 2, y + height / 2));
}

function actionOf(event: KeyboardEvent, explorer: Explorer) {
  const { key, shiftKey, target, repeat } = event;
  const { view } = explorer;
  const box = view.focused.peek();
  const { item } = box;
  const [node] = item.members;
  if (shiftKey && key in PANS) return () => view.pan(...PANS[key]);

  // From the bare stage, the first arrow only shows where the focus is.
  const tree = event.currentTarget as HTMLElement;
  const next = target === tree && key in PANS ? box : step(view.scene.peek(), box, key);
  if (next === "toggle") return () => view.toggle(item);
  if (next) {
    return () => {
      view.focus(next.item.key);
      view.show(next);
      if (next === box)
        tree.querySelector<HTMLElement>(".card[tabindex='0']")?.focus({ preventScroll: true });
    };
  }
  switch (key) {
    case "Enter":
    case " ":
      if (shiftKey) return;
      if (repeat || !isOnSeenCard(event)) return () => {};
      if (target instanceof HTMLButtonElement) return;
      return () => (item.chip ? view.toggle(item) : explorer.inspect(node));
    case "p":
    case "P":
    case "Delete":
      return () => !repeat && !item.chip && isOnSeenCard(event) && explorer.pruneOrRestore(node);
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

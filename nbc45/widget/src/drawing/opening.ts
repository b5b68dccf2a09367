import type { Nodes } from "../session/nodes";
import { MARGIN, type Size } from "./camera";
import { FOLD_TAB, layout } from "./layout";
import { outline } from "./outline";

const MOST_TRIES = 80;

/** Unfold the root, then the heaviest nodes for as long as the tree fits at full size. */
export function unfoldedToFit(nodes: Nodes, size: Size): Set<string> {
  const unfolded = new Set(["0"]);
  const tried = new Set(unfolded);
  while (tried.size < MOST_TRIES) {
    const [next] = outline(nodes, unfolded)
      .filter((item) => item.kind === "test" && !tried.has(item.key))
      .sort((a, b) => b.weight - a.weight);
    if (!next) break;
    tried.add(next.key);
    unfolded.add(next.key);
    const { left, right, top, bottom } = layout(outline(nodes, unfolded)).bounds;
    const fits =
      MARGIN + right - left + FOLD_TAB <= size.width && bottom - top + MARGIN <= size.height;
    if (!fits) unfolded.delete(next.key);
  }
  return unfolded;
}

/** Keys typed in the explorer must not reach the notebook, where `d d` deletes the cell. */

import type { Explorer } from "../explorer";

export function onFrameKey(event: KeyboardEvent, explorer: Explorer) {
  const frame = event.currentTarget as HTMLElement;
  const key = event.key.toLowerCase();
  const command = event.ctrlKey || event.metaKey;
  const runsCell = key === "enter" && (command || event.shiftKey || event.altKey);
  if (runsCell || (command && key === "s")) return;
  event.stopPropagation();
  if (event.isComposing) return;

  if (key === "escape") explorer.open(null);
  if ((event.target as Element).matches("input:not([type=range]), select, textarea")) return;
  if (command && (key === "z" || key === "y")) {
    const { can_undo, can_redo } = explorer.session.headline.peek();
    const redoes = key === "y" || event.shiftKey;
    if (redoes ? can_redo : can_undo) explorer.session.edit(redoes ? "redo" : "undo");
  } else if (key === "/") frame.querySelector<HTMLElement>("[type=search]")?.focus();
  else if (key === "?") explorer.open("help");
  else return;
  event.preventDefault();
}

/** When the focused element is removed, give the focus to the tree before the notebook takes it. */
export function guardFocus(frame: HTMLElement) {
  let holder: Element | null = null;
  frame.addEventListener("focusin", (event) => {
    holder = event.target as Element;
  });
  const observer = new MutationObserver(() => {
    if (!holder || holder.isConnected) return;
    holder = null;
    if (document.activeElement !== document.body) return;
    frame.querySelector<HTMLElement>("[role=tree]")?.focus({ preventScroll: true });
  });
  observer.observe(frame, { childList: true, subtree: true });
  return () => observer.disconnect();
}

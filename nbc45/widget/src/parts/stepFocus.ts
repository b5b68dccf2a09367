/** Move the focus round a group of sibling controls with two arrow keys; return where it went. */
export function stepFocus(event: KeyboardEvent, back: string, forth: string): HTMLElement | null {
  if (event.key !== back && event.key !== forth) return null;
  event.preventDefault();
  const siblings = [...(event.currentTarget as HTMLElement).children] as HTMLElement[];
  const at = siblings.indexOf(event.target as HTMLElement) + (event.key === back ? -1 : 1);
  const next = siblings[(at + siblings.length) % siblings.length];
  next.focus();
  return next;
}

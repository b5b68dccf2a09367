import type { ComponentChildren } from "preact";

/** Something too large for its place, which the keyboard can scroll too. */
export function Scroller({ name, children }: { name: string; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes the focus in order to scroll
    <div class="scroller" role="group" aria-label={name} tabIndex={0}>
      {children}
    </div>
  );
}

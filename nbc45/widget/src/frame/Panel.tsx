import { useLayoutEffect, useRef } from "preact/hooks";
import { useExplorer } from "../explorer";
import { tr } from "../language";
import * as PANELS from "../panels/all";
import { Button } from "../parts/Button";

/** The one panel beside the tree. */
export function Panel() {
  const explorer = useExplorer();
  const name = explorer.panel.value;
  // biome-ignore lint/performance/noDynamicNamespaceImportAccess: every panel is bundled
  const kind = name && PANELS[name];
  const content = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const entered = content.current?.closest(".nbc45")?.matches(":focus-within");
    if (!entered || kind?.passive) return;
    content.current?.focus({ preventScroll: true });
    // In a narrow explorer it stands under the tree, perhaps out of sight.
    const panel = content.current?.parentElement as HTMLElement;
    if (panel.offsetWidth === panel.parentElement?.offsetWidth)
      panel.scrollIntoView({ block: "nearest" });
  }, [name]);
  if (!kind) return null;

  const { title, Heading, Content, Foot, wide } = kind;
  return (
    <div class={wide ? "panel broad" : "panel"} role="group" aria-label={title()}>
      <div class="title">
        {Heading ? <Heading /> : <b>{title()}</b>}
        <Button icon="close" title={tr("Close the panel")} onClick={() => explorer.open(null)} />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it takes the focus in order to scroll */}
      <div ref={content} key={name} class="content" tabIndex={0}>
        <Content />
      </div>
      {Foot && <Foot />}
    </div>
  );
}

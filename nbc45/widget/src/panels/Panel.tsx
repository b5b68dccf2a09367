import { useLayoutEffect, useRef } from "preact/hooks";
import { useExplorer } from "../explorer";
import { Inspector, NodeTitle } from "../inspector/Inspector";
import { Button } from "../parts/Button";
import { Code } from "./Code";
import { Columns } from "./Columns";
import { Confusion } from "./Confusion";
import { Follow } from "./Follow";
import { Help } from "./Help";
import { Size } from "./Size";

const PANELS = {
  node: ["Inspector", Inspector],
  size: ["Size", Size],
  follow: ["Follow a row", Follow],
  columns: ["Columns", Columns],
  confusion: ["Confusion matrix", Confusion],
  code: ["Your edits as code", Code],
  help: ["Help", Help],
} as const;

/** The one panel beside the tree. */
export function Panel() {
  const explorer = useExplorer();
  const name = explorer.panel.value;
  const content = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    // The inspector leaves the focus in the tree, and the sizes leave it by their slider.
    const entered = content.current?.closest(".nbc45")?.matches(":focus-within");
    if (entered && name !== "node" && name !== "size")
      content.current?.focus({ preventScroll: true });
  }, [name]);
  if (!name) return null;

  const [title, Content] = PANELS[name];
  return (
    <div class="panel" role="group" aria-label={title}>
      <div class="title">
        {name === "node" ? <NodeTitle /> : <b>{title}</b>}
        <Button icon="close" title="Close the panel" onClick={() => explorer.open(null)} />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it takes the focus in order to scroll */}
      <div ref={content} key={name} class="content" tabIndex={0}>
        <Content />
      </div>
    </div>
  );
}

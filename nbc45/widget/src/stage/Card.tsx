import { useLayoutEffect, useRef } from "preact/hooks";
import { type Box, placeOf } from "../drawing/layout";
import { isFolded } from "../drawing/outline";
import { useExplorer } from "../explorer";
import { rateOf, shadeOf } from "../parts/Rate";
import { Face, Lines } from "./Face";

/** A ribbon this wide carries its label; a narrower one has it on top. */
const ROOMY_RIBBON = 17;

interface Props {
  box: Box;
  progress: number;
}

/** A box's place, state and focus. `Face` has what is written on it. */
export function Card({ box, progress }: Props) {
  const explorer = useExplorer();
  const { view, session } = explorer;
  const { item } = box;
  const [node] = item.members;
  const focused = view.focused.value === box;
  const card = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = card.current as HTMLElement;
    const entered = element.closest("[role=tree]")?.matches(":focus-within");
    if (focused && entered && !element.matches(":focus-within")) {
      element.focus({ preventScroll: true });
    }
  }, [focused]);

  const spotlight = view.spotlight.value;
  const folded = isFolded(item);
  const lit = item.members.some(({ id }) => spotlight?.nodes.has(id));
  const litWithin = folded && item.members.some(({ id }) => spotlight?.trail.has(id));
  const rated = session.about.event !== null;
  const looks = { rated, folded, lit, "lit-within": litWithin, doomed: view.doomed.value.has(box) };
  const classes = Object.entries(looks).flatMap(([name, applies]) => (applies ? name : []));
  const siblings = item.parent?.children ?? [item];
  const { event } = session.about;
  const overall = session.nodes.peek()[0].rows;
  const shading = event !== null && {
    "--event": session.about.colors[event],
    "--shade": shadeOf(rateOf(item.counts, event), rateOf(overall, event)),
  };
  const { x, y } = placeOf(box, progress);
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the tree handles the keys of its items
    <div
      ref={card}
      role="treeitem"
      class={`card ${item.kind} ${classes.join(" ")}`}
      tabIndex={focused ? 0 : -1}
      aria-level={item.depth + 1}
      aria-setsize={siblings.length}
      aria-posinset={siblings.indexOf(item) + 1}
      aria-expanded={item.kind === "test" || item.kind === "chip" ? !folded : undefined}
      aria-selected={item.kind !== "chip" && session.selected.value?.id === node.id}
      style={{
        left: `${x}px`,
        top: `${y - box.height / 2}px`,
        width: `${box.width}px`,
        height: `${box.height}px`,
        "--class": session.about.colors[node.label],
        ...shading,
      }}
      onPointerEnter={() => {
        view.hovered.value = item;
      }}
      onPointerLeave={() => {
        view.hovered.value = null;
      }}
      onFocusIn={(event) => {
        view.focus(item.key);
        if ((event.target as Element).matches(":focus-visible")) view.show(box);
      }}
      onClick={({ detail }) => {
        // The first click of two may have moved another card under the pointer.
        if (detail > 1) return;
        if (item.chip) view.toggle(item);
        else explorer.inspect(node);
      }}
    >
      {box.parent && <Edge box={box} />}
      <Face box={box} focused={focused} />
    </div>
  );
}

function Edge({ box: { item, ribbon, words, labelHeight } }: { box: Box }) {
  const place = labelHeight ? "above" : ribbon >= ROOMY_RIBBON ? "within" : "upon";
  const style = place === "upon" ? { marginBottom: `${ribbon / 2 + 2}px` } : undefined;
  return (
    <span class={`edge ${place}`} title={item.edge} style={style}>
      <Lines lines={words.edge} />
    </span>
  );
}

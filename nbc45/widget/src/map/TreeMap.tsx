import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { useExplorer } from "../explorer";
import { count, leaves, percent, rows, sum } from "../format";
import { tr, trn } from "../language";
import { Button } from "../parts/Button";
import { conditionOf } from "../parts/conditionOf";
import { isTest, lineage, type TreeNode } from "../session/nodes";
import { PLAIN } from "../text/measure";
import { byClass, byMistakes, byRate, type Colouring } from "./colouring";
import { type Block, blockAt, icicle } from "./icicle";

const HEIGHT = 82;
/** A click on a block thinner than this, in pixels, also magnifies the map around it. */
const THIN = 3;
const MOST_MAGNIFIED = 12;
const FADED = 0.3;
/** Tests are paler than leaves, so that their names can be read and the leaves stand out. */
const TEST_OPACITY = 0.45;
const LABEL = { height: 12, padding: 8 };

/** Every node at once, folded or not. The keyboard reaches the same nodes through the tree. */
export function TreeMap() {
  const { session, view } = useExplorer();
  const nodes = useExplorer().drawn.value;
  const area = useRef<HTMLDivElement>(null);
  const width = useWidth(area);
  const [magnified, magnify] = useState(0);
  const root = nodes[lineage(nodes, magnified).length && isTest(nodes[magnified]) ? magnified : 0];
  const blocks = useMemo(() => icicle(nodes, root, 1 / width), [nodes, root, width]);
  const [pointer, setPointer] = useState<[x: number, y: number] | null>(null);

  const pointOf = ({ clientX, clientY }: MouseEvent): [number, number] => {
    const { left, top } = (area.current as HTMLElement).getBoundingClientRect();
    // A move has fractions of a pixel and a click has none, yet both must find one block.
    return [(Math.floor(clientX) + 0.5 - left) / width, (Math.floor(clientY) + 0.5 - top) / HEIGHT];
  };
  const go = (event: MouseEvent) => {
    const { node, left, right, top, bottom } = blockAt(blocks, ...pointOf(event));
    view.reveal([node.id]);
    view.centreOnFocus();
    if (session.selected.peek()) session.select(node.id);
    const card = () =>
      area.current?.closest(".nbc45")?.querySelector<HTMLElement>(".card[tabindex='0']");
    requestAnimationFrame(() => card()?.focus({ preventScroll: true }));
    if ((right - left) * width >= THIN && (bottom - top) * HEIGHT >= THIN) return;
    const near = (id: number) => sum(nodes[id].rows) <= MOST_MAGNIFIED * sum(node.rows);
    magnify(lineage(nodes, node.parent).find(near) ?? node.parent);
  };
  const focused = view.focused.value.item.members[0].id;
  const way = new Set(lineage(nodes, focused));
  const here = focused ? blocks.findLast(({ node }) => way.has(node.id)) : undefined;
  const pointed = pointer && blockAt(blocks, ...pointer);
  return (
    <div class="map">
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: the tree is the keyboard's way to a node */}
      <div
        ref={area}
        role="img"
        aria-label={tr("Map of the whole tree")}
        style={{ height: `${HEIGHT}px` }}
        onPointerMove={(event) => setPointer(pointOf(event))}
        onPointerLeave={() => setPointer(null)}
        onClick={go}
      >
        <Painting blocks={blocks} width={width} />
        <Labels blocks={blocks} width={width} />
        {here && <span class="here" style={placeOf(here)} />}
        {pointed && <span class="pointed" style={placeOf(pointed)} />}
      </div>
      {root.id > 0 && (
        <Button look="outlined" icon="left" onClick={() => magnify(0)}>
          {tr("Whole tree")}
        </Button>
      )}
      {pointer && pointed && <Hint node={pointed.node} at={pointer[0]} />}
    </div>
  );
}

function useWidth(element: { current: HTMLElement | null }): number {
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => setWidth(contentRect.width));
    observer.observe(element.current as HTMLElement);
    return () => observer.disconnect();
  }, []);
  return width;
}

function placeOf({ left, right, top, bottom }: Block) {
  const [x, y, width, height] = [left, top, right - left, bottom - top].map((n) => `${100 * n}%`);
  return { left: x, top: y, width, height };
}

function Painting({ blocks, width }: { blocks: Block[]; width: number }) {
  const { session, view, mapsMistakes } = useExplorer();
  const mistakes = mapsMistakes.value;
  const { event } = session.about;
  const canvas = useRef<HTMLCanvasElement>(null);
  const spotlight = view.spotlight.value;
  // Painted after the frame that shows a new score, which should not wait for it.
  useEffect(() => {
    const [root] = session.nodes.peek();
    const oneAnswer =
      isTest(root) && blocks.every(({ node, bottom }) => bottom < 1 || node.label === root.label);
    const usual =
      oneAnswer && event !== null ? byRate(root, event, session.about) : byClass(session.about);
    const colouring = mistakes ? byMistakes(root) : usual;
    paint(canvas.current as HTMLCanvasElement, blocks, (node) => {
      const [color, opacity] = colouring(node);
      if (!spotlight || mistakes) return [color, opacity];
      return [color, spotlight.nodes.has(node.id) ? 1 : FADED * opacity];
    });
  }, [blocks, width, spotlight, mistakes, event]);
  const pixels = (length: number) => Math.round(length * devicePixelRatio);
  return <canvas ref={canvas} width={pixels(width)} height={pixels(HEIGHT)} />;
}

function paint(canvas: HTMLCanvasElement, blocks: Block[], colouring: Colouring) {
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  pen.reset();
  const stretch = (from: number, to: number, whole: number) => {
    const [start, end] = [Math.round(from * whole), Math.round(to * whole)];
    return [start, end - start - (end - start > THIN * devicePixelRatio ? 1 : 0)];
  };
  for (const { node, left, right, top, bottom } of blocks) {
    const [x, width] = stretch(left, right, canvas.width);
    if (!width) continue;
    const [y, height] = stretch(top, bottom, canvas.height);
    [pen.fillStyle, pen.globalAlpha] = colouring(node);
    if (bottom < 1) pen.globalAlpha *= TEST_OPACITY;
    pen.fillRect(x, y, width, height);
  }
}

/** The features of the tests that have room for the whole name. */
function Labels({ blocks, width }: { blocks: Block[]; width: number }) {
  const { features } = useExplorer().session.about;
  const roomy = ({ node, left, right, top, bottom }: Block) =>
    (bottom - top) * HEIGHT >= LABEL.height &&
    isTest(node) &&
    (right - left) * width >= PLAIN.width(features[node.feature]) + LABEL.padding;
  return useMemo(
    () => (
      <>
        {blocks.filter(roomy).map((block) => (
          <span key={block.node.id} class="label" style={placeOf(block)}>
            {features[block.node.feature]}
          </span>
        ))}
      </>
    ),
    [blocks, width],
  );
}

function Hint({ node, at }: { node: TreeNode; at: number }) {
  const { session, mapsMistakes } = useExplorer();
  const { about, nodes } = session;
  const weight = sum(node.rows);
  const facts = [
    `${rows(weight)} (${percent(weight / sum(nodes.value[0].rows), 1)})`,
    isTest(node) ? leaves(node.leaves) : `→ ${about.classes[node.label]}`,
  ];
  const place = { left: percent(at, 1), translate: `${percent(-at, 1)} 0` };
  return (
    <div class="preview" role="tooltip" style={place}>
      <b>{conditionOf(nodes.value, about, node)}</b>
      <div>{facts.join(" · ")}</div>
      {mapsMistakes.value && (
        <div>
          {trn("{wrong} wrong of {n} row", "{wrong} wrong of {n} rows", node.val_rows, {
            wrong: count(node.val_wrong),
          })}
        </div>
      )}
    </div>
  );
}

import { batch, computed, type Signal, signal } from "@preact/signals";
import { lineage, type Nodes } from "../session/nodes";
import {
  atRoot,
  type Camera,
  fitting,
  type Size,
  showing,
  tethered,
  viewOf,
  zoomed,
} from "./camera";
import { type Box, boundsOf, boxesWithin, layout, type Point, type Scene, succeed } from "./layout";
import { unfoldedToFit } from "./opening";
import { type Item, isFolded, keysAlong, outline } from "./outline";

/** Below this zoom text is unreadable, so cards are painted as plain blocks. */
export const LEGIBLE_ZOOM = 0.45;

/** Nodes to light up, and those together with their ancestors. */
export interface Spotlight {
  nodes: Set<number>;
  trail: Set<number>;
}

/** What one view of the tree has unfolded, and where it looks. */
export class TreeView {
  readonly scene: Signal<Scene>;
  readonly camera = signal<Camera>({ x: 0, y: 0, zoom: 1 });
  readonly size = signal<Size>({ width: 0, height: 0 });
  /** The item with the keyboard's focus, which also stays in place when the layout moves. */
  private readonly focusKey = signal("0");
  readonly focused = computed(
    () => this.scene.value.byKey.get(this.focusKey.value) ?? this.scene.value.boxes[0],
  );
  /** The item whose prune or restore button is pointed at. */
  readonly pointed = signal<string | null>(null);
  /** The boxes that pressing that button would remove. */
  readonly doomed = computed(() => {
    const doomed = new Set<Box>();
    const pointed = this.pointed.value;
    for (const box of pointed === null ? [] : this.scene.value.boxes) {
      if (box.parent && (box.parent.item.key === pointed || doomed.has(box.parent)))
        doomed.add(box);
    }
    return doomed;
  });
  readonly spotlight = signal<Spotlight | null>(null);

  private folds = new Map<string, boolean>();
  private unfoldedByDefault = false;
  private readonly unfolded = {
    has: (key: string) => this.folds.get(key) ?? this.unfoldedByDefault,
  };
  private touched = false;

  constructor(private nodes: Nodes) {
    this.scene = signal(layout(outline(nodes, this.unfolded)));
  }

  /** Until it is touched, the tree refolds to the stage. A hidden stage has no size. */
  resize(size: Size) {
    if (!size.width || !size.height) return;
    batch(() => {
      this.size.value = size;
      if (!this.touched) this.foldToFit();
    });
  }

  setNodes(nodes: Nodes) {
    if (nodes === this.nodes) return;
    this.nodes = nodes;
    this.arrange();
    const view = viewOf(this.camera.peek(), this.size.peek());
    if (!boxesWithin(this.scene.peek(), view).length) this.show(this.focused.peek());
  }

  focus(key: string) {
    this.touched = true;
    this.focusKey.value = key;
  }

  toggle(item: Item) {
    this.focus(item.key);
    this.folds.set(item.key, isFolded(item));
    for (const key of this.folds.keys()) {
      if (key.startsWith(`${item.key}:`)) this.folds.delete(key);
    }
    this.arrange();
  }

  unfold(keys: string[]) {
    if (keys.every(this.unfolded.has)) return;
    for (const key of keys) this.folds.set(key, true);
    this.arrange();
  }

  unfoldAll() {
    this.touched = true;
    this.folds.clear();
    this.unfoldedByDefault = true;
    this.arrange();
    this.show(this.focused.peek());
  }

  foldToFit() {
    const keys = unfoldedToFit(this.nodes, this.size.peek());
    this.folds = new Map([...keys].map((key) => [key, true]));
    this.unfoldedByDefault = false;
    this.scene.value = layout(outline(this.nodes, keys));
    this.toRoot();
  }

  /** Unfold the way to these nodes, and bring the first into view. */
  reveal(ids: number[]) {
    this.unfold(ids.flatMap((id) => keysAlong(this.nodes, lineage(this.nodes, id), this.unfolded)));
    const box = this.scene.peek().byKey.get(String(ids[0]));
    if (!box) return;
    this.focus(box.item.key);
    this.show(box);
  }

  light(ids: number[] | null) {
    const trail = new Set(ids?.flatMap((id) => lineage(this.nodes, id)));
    this.spotlight.value = ids && { nodes: new Set(ids.filter((id) => trail.has(id))), trail };
  }

  /** Pan as little as brings a box and its label into view, at a size that can be read. */
  show(box: Box) {
    const target = boundsOf([box]);
    const size = this.size.peek();
    let camera = this.camera.peek();
    if (camera.zoom < LEGIBLE_ZOOM) {
      camera = { x: size.width / 3 - box.x, y: size.height / 2 - box.y, zoom: 1 };
    }
    const left = target.left - (box.parent ? box.labelWidth : 0);
    this.camera.value = showing(camera, { ...target, left }, size);
  }

  pan(dx: number, dy: number) {
    const { x, y, zoom } = this.camera.peek();
    this.look({ x: x + dx, y: y + dy, zoom });
  }

  zoom(factor: number, about?: Point) {
    const { width, height } = this.size.peek();
    this.look(zoomed(this.camera.peek(), factor, about ?? { x: width / 2, y: height / 2 }));
  }

  fit() {
    this.look(fitting(this.scene.peek().bounds, this.size.peek()));
  }

  toRoot() {
    const { boxes, bounds } = this.scene.peek();
    this.focusKey.value = "0";
    this.camera.value = atRoot(boxes[0], bounds, this.size.peek());
  }

  private look(camera: Camera) {
    this.touched = true;
    this.camera.value = tethered(camera, this.scene.peek().bounds, this.size.peek());
  }

  private arrange() {
    const before = this.scene.peek();
    const after = layout(outline(this.nodes, this.unfolded));
    let anchor = this.focused.peek();
    while (anchor.parent && !after.byKey.has(anchor.item.key)) anchor = anchor.parent;
    batch(() => {
      this.focusKey.value = anchor.item.key;
      this.scene.value = succeed(before, after, anchor.item.key);
    });
  }
}

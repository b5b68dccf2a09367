import { batch, computed, type Signal, signal } from "@preact/signals";
import { lineage, type Nodes } from "../session/nodes";
import {
  atRoot,
  type Camera,
  FULL_SIZE,
  fitting,
  isOverview,
  MARGIN,
  pinning,
  type Size,
  showing,
  tethered,
  toScene,
  toStage,
  viewOf,
  zoomed,
} from "./camera";
import {
  type Box,
  boundsOf,
  boxesWithin,
  FOLD_TAB,
  layout,
  middleOf,
  nearestBox,
  type Point,
  type Scene,
  succeed,
} from "./layout";
import { unfoldedToFit } from "./opening";
import { type Item, isFolded, keysAlong, outline } from "./outline";

/** Nodes to light up, and those together with their ancestors. */
export interface Spotlight {
  nodes: Set<number>;
  trail: Set<number>;
}

/** What one view of the tree has unfolded, and where it looks. */
export class TreeView {
  readonly scene: Signal<Scene>;
  readonly camera = signal<Camera>({ x: 0, y: 0, ...FULL_SIZE });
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
    const gained = size.width - this.size.peek().width;
    batch(() => {
      this.size.value = size;
      if (!this.touched) this.foldToFit();
      else if (gained > 0) this.giveBack(gained);
    });
  }

  setNodes(nodes: Nodes) {
    if (nodes === this.nodes) return;
    this.nodes = nodes;
    this.arrange();
    if (!this.inView().length) this.show(this.focused.peek());
  }

  keepFolds() {
    this.touched = true;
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

  /** Bring a box and its label into view at a legible size: in the middle, unless it is close. */
  show(box: Box) {
    if (isOverview(this.camera.peek())) this.centre(middleOf(box), FULL_SIZE);
    else if (!this.inView().includes(box)) this.centre(middleOf(box));
    const target = boundsOf([box]);
    const left = target.left - (box.parent ? box.labelWidth : 0);
    const right = target.right + FOLD_TAB;
    this.camera.value = showing(this.camera.peek(), { ...target, left, right }, this.size.peek());
  }

  /** Go from the overview to the box that is drawn nearest to a point of the stage. */
  dive(at: Point) {
    const camera = this.camera.peek();
    const box = nearestBox(this.scene.peek(), toScene(camera, at), camera.zoomAcross / camera.zoom);
    this.focus(box.item.key);
    this.show(box);
  }

  centre(point: Point, scale: typeof FULL_SIZE = this.camera.peek()) {
    this.look(pinning(point, this.middle(), scale));
  }

  pan(dx: number, dy: number) {
    const camera = this.camera.peek();
    this.look({ ...camera, x: camera.x + dx, y: camera.y + dy });
  }

  zoom(factor: number, about = this.middle()) {
    this.look(zoomed(this.camera.peek(), factor, about, this.whole()));
  }

  fit() {
    this.look(this.whole());
  }

  toRoot() {
    const { boxes, bounds } = this.scene.peek();
    this.focusKey.value = "0";
    this.camera.value = atRoot(boxes[0], bounds, this.size.peek());
  }

  /** Use room that the tree does not need on the right for what is cut off on the left. */
  private giveBack(room: number) {
    const [camera, { left, right }] = [this.camera.peek(), this.scene.peek().bounds];
    const cutOff = MARGIN - toStage(camera, { x: left, y: 0 }).x;
    const spare = this.size.peek().width - toStage(camera, { x: right + FOLD_TAB, y: 0 }).x;
    this.pan(Math.max(0, Math.min(room, cutOff, spare)), 0);
  }

  private inView(): Box[] {
    return boxesWithin(this.scene.peek(), viewOf(this.camera.peek(), this.size.peek()));
  }

  private middle(): Point {
    const { width, height } = this.size.peek();
    return { x: width / 2, y: height / 2 };
  }

  private whole(): Camera {
    const { bounds } = this.scene.peek();
    return fitting({ ...bounds, right: bounds.right + FOLD_TAB }, this.size.peek());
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

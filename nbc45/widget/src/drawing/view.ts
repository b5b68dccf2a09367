import { batch, computed, type Signal, signal } from "@preact/signals";
import { lineage, type Nodes } from "../session/nodes";
import type { About } from "../session/protocol";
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
  type Style,
  succeed,
} from "./layout";
import { heightOfWhole, opening } from "./opening";
import { Folds, type Item, outline } from "./outline";
import type { Captions } from "./wording";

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
  /** The item under the pointer. */
  readonly hovered = signal<Item | null>(null);
  readonly spotlight = signal<Spotlight | null>(null);

  private folds = new Folds();
  /** The nodes that were folded to make room for a panel. */
  private tucked: string[] = [];
  private style: Style;
  private touched = false;

  constructor(
    private nodes: Nodes,
    about: About,
    captions: Captions = new Map(),
  ) {
    this.style = { about, captions, arrangement: "wide" };
    this.scene = signal(this.laidOut());
  }

  /** Until it is touched, the tree refolds to the stage and to each edit. A hidden stage has no size. */
  resize(size: Size, narrow = false) {
    if (!size.width || !size.height) return;
    const indented = narrow || size.width < this.leastForColumns();
    const gained = size.width - this.size.peek().width;
    const restyled = indented !== (this.style.arrangement === "list");
    const seen = this.inView();
    if (restyled) this.style = { ...this.style, arrangement: indented ? "list" : "wide" };
    batch(() => {
      this.size.value = size;
      if (!this.touched) this.foldToFit();
      else if (restyled) {
        this.style.arrangement = opening(this.nodes, this.style, size).arrangement;
        this.arrange();
        this.centre(this.focused.peek());
      } else if (gained > 0) this.giveBack(gained);
      else if (gained < 0) this.makeRoom(seen);
    });
  }

  heightOfWhole(width: number): number {
    return heightOfWhole(this.nodes, this.style, width);
  }

  setNodes(nodes: Nodes, captions = this.style.captions, about = this.style.about) {
    if (nodes === this.nodes && captions === this.style.captions) return;
    this.style = { ...this.style, captions, about };
    this.nodes = nodes;
    if (!this.touched && this.size.peek().width) return this.foldToFit();
    this.arrange();
    if (!this.inView().length) this.show(this.focused.peek());
  }

  focus(key: string) {
    this.touched = true;
    this.focusKey.value = key;
  }

  toggle(item: Item) {
    this.focus(item.key);
    this.folds.toggle(item);
    this.tucked = this.tucked.filter((key) => key !== item.key);
    this.arrange();
  }

  /** Unfold these nodes, and bring the first into view with its branches. */
  unfold(ids: number[]) {
    for (const id of ids) this.folds.set(String(id), true);
    this.arrange();
    const box = this.scene.peek().byKey.get(String(ids[0]));
    if (box) this.showBranches(box);
  }

  unfoldAll() {
    this.touched = true;
    this.folds = new Folds(true);
    this.arrange();
    this.show(this.focused.peek());
  }

  foldToFit() {
    const { folds, arrangement } = opening(this.nodes, this.style, this.size.peek());
    this.folds = folds;
    this.style = { ...this.style, arrangement };
    this.tucked = [];
    this.touched = false;
    this.scene.value = this.laidOut();
    this.toRoot();
  }

  /** Unfold the way to these nodes, and bring the first into view. */
  reveal(ids: number[]) {
    const hidden = ids.filter((id) => this.folds.openAlong(this.nodes, lineage(this.nodes, id)));
    if (hidden.length) this.arrange();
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
    if (isOverview(this.camera.peek())) this.centre(box, FULL_SIZE);
    else if (!this.inView().includes(box)) this.centre(box);
    this.panTo([box]);
  }

  /** Go from the overview to the box that is drawn nearest to a point of the stage. */
  dive(at: Point) {
    const camera = this.camera.peek();
    const box = nearestBox(this.scene.peek(), toScene(camera, at), camera.zoomAcross / camera.zoom);
    this.focus(box.item.key);
    this.show(box);
  }

  centreOnFocus() {
    this.centre(this.focused.peek(), FULL_SIZE);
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

  /** Put a box in the middle, or as near to it as leaves little of the stage blank. */
  private centre(box: Box, scale: typeof FULL_SIZE = this.camera.peek()) {
    const { left, right, top, bottom } = this.scene.peek().bounds;
    const { width, height } = this.size.peek();
    const [across, down] = [width / scale.zoom, height / scale.zoom];
    const within = (at: number, start: number, end: number, room: number) =>
      Math.max(Math.min(at, end - room / 2 + MARGIN), start + room / 2 - MARGIN);
    const x = within(middleOf(box).x, left, right + FOLD_TAB, across);
    const y = bottom - top < down ? (top + bottom) / 2 : within(box.y, top, bottom, down);
    this.look(pinning({ x, y }, this.middle(), scale));
  }

  /** Use room that the tree does not need on the right for what is cut off on the left. */
  private giveBack(room: number) {
    if (this.tucked.length) {
      for (const key of this.tucked.splice(0)) this.folds.set(key, true);
      this.arrange();
    }
    const [camera, { left, right, top, bottom }] = [this.camera.peek(), this.scene.peek().bounds];
    const { height } = this.size.peek();
    const fitsDown = (bottom - top) * camera.zoom <= height;
    const offCentre = height / 2 - toStage(camera, { x: 0, y: (top + bottom) / 2 }).y;
    const cutOff = MARGIN - toStage(camera, { x: left, y: 0 }).x;
    const spare = this.size.peek().width - toStage(camera, { x: right + FOLD_TAB, y: 0 }).x;
    this.pan(Math.max(0, Math.min(room, cutOff, spare)), fitsDown ? offCentre : 0);
  }

  /** Keep the focused node and its branches in view, and fold those that the edge would now cut. */
  private makeRoom(seen: Box[]) {
    const focused = this.focused.peek();
    if (isOverview(this.camera.peek())) return;
    if (seen.includes(focused)) this.showBranches(focused);
    const { right } = viewOf(this.camera.peek(), this.size.peek());
    const spared = new Set<Box | null>();
    for (let box: Box | null = focused; box; box = box.parent) spared.add(box);
    const cut = seen.filter((box) => box.x + box.width > right && !spared.has(box.parent));
    const keys = new Set(cut.flatMap(({ parent }) => parent?.item.key ?? []));
    for (const key of keys) this.folds.set(key, false);
    this.tucked.push(...keys);
    if (keys.size) this.arrange();
  }

  /** The width that the root and its branches take, side by side. */
  private leastForColumns(): number {
    const folds = new Folds();
    folds.set("0", true);
    const { bounds } = layout(outline(this.nodes, folds), { ...this.style, arrangement: "wide" });
    return bounds.right + FOLD_TAB;
  }

  private showBranches(box: Box) {
    this.panTo(
      this.scene.peek().boxes.filter((each) => each === box || each.parent === box),
      false,
    );
    this.panTo([box], false);
  }

  private panTo(boxes: Box[], withLabel = true) {
    const target = boundsOf(boxes);
    const left = target.left - (withLabel ? boxes[0].labelWidth : 0);
    const right = target.right + FOLD_TAB;
    this.camera.value = showing(this.camera.peek(), { ...target, left, right }, this.size.peek());
  }

  private laidOut(): Scene {
    return layout(outline(this.nodes, this.folds), this.style);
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
    const after = this.laidOut();
    let anchor = this.focused.peek();
    while (anchor.parent && !after.byKey.has(anchor.item.key)) anchor = anchor.parent;
    batch(() => {
      this.focusKey.value = anchor.item.key;
      this.scene.value = succeed(before, after, anchor.item.key);
    });
  }
}

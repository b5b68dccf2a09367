import { expect, test } from "vitest";
import { isOverview, toStage, viewOf } from "../src/drawing/camera";
import { type Box, boxesWithin } from "../src/drawing/layout";
import { worthPainting } from "../src/drawing/paint";
import { TreeView } from "../src/drawing/view";
import { step } from "../src/stage/keys";
import { ABOUT, balanced, nodesOf, withPruned } from "./trees";

const SIZE = { width: 760, height: 500 };
const NODES = nodesOf(balanced(6));

function opened(size = SIZE) {
  const view = new TreeView(NODES, ABOUT);
  view.resize(size);
  const box = (id: number) => view.scene.value.byKey.get(String(id)) as Box;
  const onStage = (id: number) => {
    const { x, y, zoom } = view.camera.value;
    return [box(id).x * zoom + x, box(id).y * zoom + y];
  };
  const inView = () => boxesWithin(view.scene.value, viewOf(view.camera.value, view.size.value));
  return { view, box, onStage, inView };
}

test("it opens at full size, with as much unfolded as fits", () => {
  const { view, inView } = opened();
  expect(view.camera.value.zoom).toBe(1);
  expect(view.scene.value.boxes).toHaveLength(7);
  expect(inView()).toHaveLength(7);
  expect(opened({ width: 500, height: 500 }).view.scene.value.boxes).toHaveLength(3);
});

test("columns close up where that shows more of the tree", () => {
  const { view, inView } = opened({ width: 600, height: 500 });
  expect(inView()).toHaveLength(7);
  expect(view.scene.value.bounds.right).toBeLessThan(600);
});

test("a small tree opens whole at the height that it asks for", () => {
  const view = new TreeView(nodesOf(balanced(3)), ABOUT);
  expect(view.heightOfWhole(600)).toBe(Infinity);
  const size = { width: 800, height: view.heightOfWhole(800) };
  view.resize(size);
  expect(boxesWithin(view.scene.value, viewOf(view.camera.value, size))).toHaveLength(15);
});

test("a tree that nobody has touched refolds to an edit", () => {
  const { view, inView } = opened();
  view.setNodes(withPruned(NODES, 0));
  view.resize(SIZE);
  view.setNodes(NODES);
  expect(inView()).toHaveLength(7);
});

test("a stage that starts with no width opens when it gets one", () => {
  const { view } = opened({ width: 0, height: 0 });
  view.resize(SIZE);
  expect(view.scene.value.boxes).toHaveLength(7);
});

test("resizing leaves the user's folds alone", () => {
  const { view, box } = opened();
  view.toggle(box(0).item);
  view.resize({ width: 1400, height: 900 });
  expect(view.scene.value.boxes).toHaveLength(1);
});

test("the clicked node stays where it is when it is unfolded or pruned", () => {
  const { view, box, onStage } = opened();
  const [before, neighbour] = [onStage(4), onStage(5)];
  view.toggle(box(3).item);
  view.toggle(box(4).item);
  expect(onStage(4)).toEqual(before);
  const parent = onStage(1);
  view.focus("1");
  view.setNodes(withPruned(NODES, 1));
  expect(onStage(1)).toEqual(parent);
  expect(onStage(5)).not.toEqual(neighbour);
});

test("when the focused node is pruned away, its ancestor takes over and comes into view", () => {
  const { view, box, inView } = opened();
  view.reveal([126]);
  expect(inView()).toContain(box(126));
  view.setNodes(withPruned(NODES, 2));
  expect(view.focused.value).toBe(box(2));
  expect(inView()).toContain(box(2));
});

test("zooming keeps the point under the pointer", () => {
  const { view, onStage } = opened();
  const [x, y] = onStage(3);
  view.zoom(1.5, { x, y });
  expect(view.camera.value.zoom).toBe(1.5);
  expect(onStage(3)[0]).toBeCloseTo(x);
  expect(onStage(3)[1]).toBeCloseTo(y);
});

test("fit shows everything, and root goes back to full size", () => {
  const { view, box, inView } = opened();
  view.unfoldAll();
  view.fit();
  expect(inView()).toHaveLength(127);
  view.toRoot();
  expect(view.camera.value.zoom).toBe(1);
  expect(inView()).toContain(box(0));
});

test("the overview of a tall tree uses the stage's width, and a click leaves it", () => {
  const { view, box, inView } = opened();
  view.unfoldAll();
  view.fit();
  const place = toStage(view.camera.value, box(100));
  expect(isOverview(view.camera.value)).toBe(true);
  expect(place.x).toBeGreaterThan(0.7 * SIZE.width);
  view.dive(place);
  expect([view.camera.value.zoom, view.focused.value]).toEqual([1, box(100)]);
  expect(inView()).toContain(box(100));
});

test("boxes that others would cover are not painted, unless they are lit", () => {
  const view = new TreeView(nodesOf(balanced(11)), ABOUT);
  view.resize(SIZE);
  view.unfoldAll();
  view.fit();
  const painted = (opacity: number) => {
    const seen = { scene: view.scene.value, camera: view.camera.value, size: SIZE };
    return worthPainting({ ...seen, opacity: () => opacity } as never).length;
  };
  expect(painted(0.5)).toBeLessThan(1200);
  expect(painted(1)).toBe(4095);
});

test("a panel cuts no card: what its edge would cover is folded until it closes", () => {
  const { view } = opened();
  view.focus("0");
  view.resize({ width: 520, height: 500 });
  const { boxes, bounds } = view.scene.value;
  expect(boxes).toHaveLength(3);
  expect(bounds.right + view.camera.value.x).toBeLessThan(520);
  view.resize(SIZE);
  expect(view.scene.value.boxes).toHaveLength(7);
});

test("it opens where the rows are, and leaves twigs folded", () => {
  const heavy = {
    branches: [
      [3000, 1000],
      [1000, 3000],
    ],
  };
  const wide = { branches: [heavy, heavy, ...Array(7).fill(balanced(1))] };
  const view = new TreeView(nodesOf({ branches: [wide, balanced(3)] }), ABOUT);
  view.resize(SIZE);
  const shown = view.scene.value.boxes.map(({ item }) => item.weight);
  expect(shown).toEqual([16088, 16056, 8000, 8000, 8, 48, 32]);
});

test("a node that the map leads to is in view, however the tree was folded", () => {
  const { view, box, inView } = opened();
  for (const id of [126, 63, 0, 95, 2]) {
    view.reveal([id]);
    view.centreOnFocus();
    expect(inView()).toContain(box(id));
  }
});

test("closing a panel brings back the root that it pushed aside", () => {
  const { view, onStage } = opened();
  const root = onStage(0);
  view.focus("0");
  view.resize({ width: 450, height: 500 });
  view.reveal([4]);
  expect(onStage(0)[0]).toBeLessThan(0);
  view.resize(SIZE);
  expect(onStage(0)).toEqual(root);
});

test("the tree cannot be dragged out of sight", () => {
  const { view, inView } = opened();
  view.pan(-1e6, 0);
  expect(inView().length).toBeGreaterThan(0);
});

test("a spotlight marks the way to its nodes", () => {
  const { view } = opened();
  view.light([7]);
  expect(view.spotlight.value).toEqual({ nodes: new Set([7]), trail: new Set([0, 1, 3, 7]) });
});

test("arrow keys walk the tree as a screen reader expects", () => {
  const { view, box } = opened();
  const from = (id: number, key: string) => step(view.scene.value, box(id), key);
  expect(from(4, "ArrowDown")).toBe(box(2));
  expect(from(2, "ArrowUp")).toBe(box(4));
  expect(from(1, "ArrowRight")).toBe(box(3));
  expect(from(3, "ArrowRight")).toBe("toggle");
  expect(from(3, "ArrowLeft")).toBe(box(1));
  expect(from(1, "ArrowLeft")).toBe("toggle");
  expect(from(1, "End")).toBe(box(6));
});

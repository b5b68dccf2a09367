import { expect, test } from "vitest";
import { type Arrangement, boxesWithin, layout } from "../src/drawing/layout";
import { outline } from "../src/drawing/outline";
import { sum } from "../src/format";
import { ABOUT, ALL, balanced, nodesOf, type Sketch } from "./trees";

const sceneOf = (sketch: Sketch, arrangement: Arrangement = "wide") =>
  layout(outline(nodesOf(sketch), ALL), { about: ABOUT, captions: new Map(), arrangement });

function seeded(seed: number): Sketch {
  let state = seed;
  const below = (n: number) => {
    state = (state * 48271) % 2147483647;
    return state % n;
  };
  const grow = (levels: number): Sketch =>
    levels && (levels > 4 || below(3))
      ? { branches: Array.from({ length: 2 + below(3) }, () => grow(levels - 1)) }
      : [1 + below(9), below(9)];
  return grow(5);
}

test.each([1, 2, 3, 4, 5, 6, 7, 8])("no two cards overlap in random tree %i", (seed) => {
  const boxes = sceneOf(seeded(seed), seed % 2 ? "wide" : "tight").boxes.toSorted(
    (a, b) => a.x - b.x || a.y - b.y,
  );
  for (const [at, box] of boxes.slice(1).entries()) {
    const last = boxes[at];
    if (box.x > last.x) expect(box.x - box.labelWidth).toBeGreaterThan(last.x + last.width);
    else expect(box.y - box.height / 2 - box.labelHeight).toBeGreaterThan(last.y + last.height / 2);
  }
});

test("in an indented list each card has its own stretch of the height", () => {
  const { boxes } = sceneOf(seeded(1), "list");
  for (const [at, box] of boxes.slice(1).entries()) {
    const top = box.y - box.height / 2 - box.labelHeight;
    expect(top).toBeGreaterThan(boxes[at].y + boxes[at].height / 2);
    expect(box.x).toBeGreaterThan(box.parent?.x ?? Infinity);
  }
});

test("ribbons are as wide as their rows, and leave their parent side by side", () => {
  const [root, first, second] = sceneOf({
    branches: [
      [30, 0],
      [5, 5],
    ],
  }).boxes;
  expect(first.ribbon).toBeCloseTo(3 * second.ribbon);
  expect(sum([first.ribbon, second.ribbon])).toBeCloseTo(root.ribbon);
  expect(first.outlet - first.ribbon / 2).toBeCloseTo(-root.ribbon / 2);
  expect(first.outlet + first.ribbon / 2).toBeCloseTo(second.outlet - second.ribbon / 2);
});

test("of 16,383 nodes, only a screenful is drawn", () => {
  const scene = sceneOf(balanced(13));
  const { right } = scene.bounds;
  const drawn = boxesWithin(scene, { left: right - 900, right, top: 0, bottom: 500 });
  expect(scene.boxes).toHaveLength(16_383);
  expect(drawn.length).toBeGreaterThan(8);
  expect(drawn.length).toBeLessThan(30);
});

test("a tree 5,000 levels deep is laid out", () => {
  let chain: Sketch = [1, 0];
  for (let level = 0; level < 5000; level++) chain = { branches: [[0, 1], chain] };
  expect(sceneOf(chain).boxes.at(-1)?.item.depth).toBe(5000);
});

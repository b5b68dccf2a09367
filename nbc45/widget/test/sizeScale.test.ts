import { expect, test } from "vitest";
import { placeOfSize, stopsOf } from "../src/frame/sizeScale";

const upTo = (n: number) => Array.from({ length: n }, (_, at) => at + 1);

test.each([1, 5, 28, 29, 460, 2300, 50_000])(
  "each small size has its own stop among %i",
  (most) => {
    const stops = stopsOf(upTo(most));
    expect(stops.slice(0, 20)).toEqual(upTo(Math.min(most, 20)));
    expect(stops.at(-1)).toBe(most);
    expect(stops.length).toBeLessThanOrEqual(30);
  },
);

test("sizes up to 20 take most of an axis, however large the tree", () => {
  expect([1, 20, 2300].map((leaves) => placeOfSize(leaves, 2300))).toEqual([0, 0.7, 1]);
});

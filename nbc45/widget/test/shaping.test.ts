import { expect, test } from "vitest";
import { byRate, isSameGrouping, joined, separated } from "../src/inspector/grouping";
import { thresholdsIn, typedAs } from "../src/inspector/thresholds";

test.each([
  ["30, 50,70,", ["30", "50", "70"]],
  ["30，50、70；90", ["30", "50", "70", "90"]],
  ["1,200, 2,500.5", ["1200", "2500.5"]],
  ["30 50  70", ["30", "50", "70"]],
  ["50,100,150", ["50", "100", "150"]],
  ["2,000 20,000", ["2000", "20000"]],
  ["2,000,4,000", ["2000", "4000"]],
  ["1000,2000", ["1000", "2000"]],
  ["2024-01-31 12:00; 2024-06-01", ["2024-01-31 12:00", "2024-06-01"]],
])("the thresholds in %s", (typed, thresholds) => {
  expect(thresholdsIn(typed, false, 5000)).toEqual(thresholds);
});

test("levels keep their commas", () => {
  const levels = ["(0, 10]", "(10, 20]"];
  expect(thresholdsIn(typedAs(levels, true), true)).toEqual(levels);
});

test("groups and their members go by rate, and empty ones come last", () => {
  const counts = [
    [0, 0],
    [9, 1],
    [5, 5],
    [2, 8],
  ];
  expect(byRate([0, 1, 2, 1], counts, 1)).toEqual([
    { branch: 2, members: [2], counts: [5, 5] },
    { branch: 1, members: [3, 1], counts: [11, 9] },
    { branch: 0, members: [0], counts: [0, 0] },
  ]);
});

test("separating takes back a grouping", () => {
  const grouped = joined([0, 1, 2], new Set([0, 2]));
  expect(isSameGrouping(grouped, [5, 0, 5])).toBe(true);
  expect(isSameGrouping(grouped, [0, 1, 2])).toBe(false);
  expect(isSameGrouping(separated(grouped, new Set([2])), [0, 1, 2])).toBe(true);
});

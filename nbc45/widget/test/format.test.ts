import { expect, test } from "vitest";
import { abridged, count, previewBadge, score, verdict } from "../src/format";
import type { NodeState } from "../src/session/protocol";
import { HEADLINE } from "./trees";

const F2 = { ...HEADLINE, metric: "F2", is_accuracy: false };
const COST = { ...F2, metric: "cost per row", is_share: false, higher_is_better: false };

test("fractions of rows show while they matter", () => {
  expect([0, 0.01, 2.54, 32561.4].map(count)).toEqual(["0", "<0.1", "2.5", "32,561"]);
});

test("a prune button counts rows for accuracy, and the score otherwise", () => {
  const node = { fixed: 1, broken: 3, change: -0.0125 } as NodeState;
  expect(previewBadge(node, { ...HEADLINE, metric: "精度" })).toBe("−2");
  expect(previewBadge({ ...node, fixed: 3 }, HEADLINE)).toBe("±0");
  expect(previewBadge({ ...node, change: 0.021 }, F2)).toBe("+2.1");
  expect(previewBadge({ ...node, change: 0.0004 }, COST)).toBe("+0.0004");
});

test("long decimals are cut, and never rounded", () => {
  const texts = ["<= 0.7050407763877664", "> -0.000779356962", "<= 12345.678901234", "<= 2.45"];
  expect(texts.map(abridged)).toEqual(["<= 0.7050…", "> -0.0007793…", "<= 12345.67…", "<= 2.45"]);
});

test("a cost is no percentage, and is better when it falls", () => {
  expect([score(0.8614, HEADLINE), score(0.8614, COST)]).toEqual(["86.1%", "0.861"]);
  expect([verdict(-0.1, HEADLINE), verdict(-0.1, COST)]).toEqual(["worse", "better"]);
});

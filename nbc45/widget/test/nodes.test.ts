import { expect, test } from "vitest";
import { updated } from "../src/session/nodes";
import { columns, update } from "./trees";

test("a negative count stands for so many zeros", () => {
  const leaf = { id: 0, first: 0, edges: [], counts: [-2, 1.5, 0, -1], rows: [3, -4] };
  const [node] = updated([], update(0, { shapes: columns([leaf]) }));
  expect([node.counts, node.rows]).toEqual([
    [0, 0, 1.5, 0, 0],
    [3, 0, 0, 0, 0],
  ]);
});

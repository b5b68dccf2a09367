import { expect, test } from "vitest";
import { Matches } from "../src/frame/matches";

const current = ({ ids, at }: Matches) => ids[at];
const THIRD = new Matches([2, 4, 6, 8], 2);

test("steps go round in both directions", () => {
  expect(current(new Matches([2, 4, 6]).stepped(-1))).toBe(6);
  expect(current(THIRD.stepped(1).stepped(1))).toBe(2);
});

test("an edit elsewhere keeps the place", () => {
  expect(current(THIRD.renewed([4, 6, 8]))).toBe(6);
});

test("when the present match is pruned away, its neighbours come next", () => {
  const renewed = THIRD.renewed([2, 4, 8]);
  expect([renewed.stepped(-1), renewed.stepped(1)].map(current)).toEqual([4, 8]);
  const first = THIRD.renewed([8, 9]);
  expect([first.stepped(-1), first.stepped(1)].map(current)).toEqual([9, 8]);
});

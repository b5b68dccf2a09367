import { expect, test } from "vitest";
import { distinct } from "../src/text/distinct";
import { PLAIN } from "../src/text/measure";

test("names that fit stay whole, and the others lose what they share", () => {
  const names = ["toys", "product_category_home_appliances", "product_category_home_furniture"];
  expect(distinct(names, 120)).toEqual(["toys", "…appliances", "…furniture"]);
  expect(distinct(["贷款申请审批结果：通过", "贷款申请审批结果：拒绝"], 84)).toEqual([
    "贷款申请…通过",
    "贷款申请…拒绝",
  ]);
});

test("a name like no other is cut at its end", () => {
  expect(distinct(["months since the last late payment", "age"], 120)[0]).toBe("months since…");
});

test("names that differ only in spaces are numbered", () => {
  expect(distinct(["a b", "a  b", "a b"], 100)).toEqual(["a b", "a  b #2", "a b"]);
});

test.each([40, 80, 160, 320])("no two of many similar names read the same in %i px", (room) => {
  let state = room;
  const part = () => {
    state = (state * 48271) % 2147483647;
    return ["average_", "过去十二个月", "x".repeat(30), "7", " net ", "😀"][state % 6];
  };
  const names = [
    ...new Set(
      Array.from({ length: 300 }, (_, n) => Array.from({ length: 1 + (n % 7) }, part).join("")),
    ),
  ];
  const short = distinct(names, room);
  expect(new Set(short).size).toBe(names.length);
  for (const text of short) {
    expect(PLAIN.width(text)).toBeLessThanOrEqual(room);
    const lines = PLAIN.wrap(text, room / 2);
    expect(lines.join("")).toBe(text);
    for (const line of lines) expect(PLAIN.width(line.trimEnd())).toBeLessThanOrEqual(room / 2);
  }
});

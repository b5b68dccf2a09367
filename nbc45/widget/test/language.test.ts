import { computed } from "@preact/signals";
import { afterEach, expect, test } from "vitest";
import { catalogue, tr, trn } from "../src/language";

afterEach(() => {
  catalogue.value = {};
});

test("fields are filled once, so a name with braces stays as it is", () => {
  expect(tr("{a} or {b}", { a: "{b} $&", b: 0 })).toBe("{b} $& or 0");
});

test("the number as it is shown picks singular or plural", () => {
  const rows = (n: number) => trn("{n} row", "{n} rows", n);
  expect([1, 1.02, 2.5, 1200].map(rows)).toEqual(["1 row", "1 row", "2.5 rows", "1,200 rows"]);
});

test("text follows the language, and stays English where a translation is missing", () => {
  const chinese = { "{n} row": "{n} 行" };
  const text = computed(() => `${trn("{n} row", "{n} rows", 3)} ${tr("Undo")}`);
  expect(text.value).toBe("3 rows Undo");
  catalogue.value = chinese;
  expect(text.value).toBe("3 行 Undo");
});

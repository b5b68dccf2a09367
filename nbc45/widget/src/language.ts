/** The language that the explorer speaks in. A sentence is written once, in English, where it is said. */

import { signal } from "@preact/signals";

/** Translations by English sentence. Of a pair of singular and plural, the singular is the key. */
export type Catalogue = Record<string, string>;
type Values = Record<string, string | number>;

/** Whatever calls `tr` while it renders follows this. Each widget loads its own copy of the module. */
export const catalogue = signal<Catalogue>({});

/** A sentence in the current language, with its `{fields}` filled in. */
export function tr(sentence: string, values: Values = {}): string {
  return filled(translation(sentence) ?? sentence, values);
}

/** Like `tr`, for a sentence about `{n}` things. */
export function trn(one: string, many: string, n: number, values: Values = {}): string {
  const amount = count(n);
  return filled(translation(one) ?? (amount === "1" ? one : many), { n: amount, ...values });
}

const WHOLE = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const TENTHS = new Intl.NumberFormat("en", { maximumFractionDigits: 1 });

/** A number of rows, which gaps and weights make fractional. */
export function count(weight: number): string {
  if (weight > 0 && weight < 0.05) return "<0.1";
  return (weight < 100 ? TENTHS : WHOLE).format(weight);
}

function translation(sentence: string): string | undefined {
  return catalogue.value[sentence];
}

function filled(sentence: string, values: Values): string {
  return sentence.replace(/\{(\w+)\}/g, (field, name) => String(values[name] ?? field));
}

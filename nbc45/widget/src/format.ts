/** Numbers as people read them. */

import { count, tr, trn } from "./language";
import type { Headline, NodeState } from "./session/protocol";

export { count };

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function leaves(n: number): string {
  return trn("{n} leaf", "{n} leaves", n);
}

export function rows(n: number): string {
  return trn("{n} row", "{n} rows", n);
}

export function percent(share: number, digits = 0): string {
  return `${(100 * share).toFixed(digits)}%`;
}

export function figure(value: number | null, digits = 3): string {
  return value === null ? "–" : value.toFixed(digits);
}

/** The text with its long decimals cut after four significant digits. */
export function abridged(text: string): string {
  return text.replace(/\d+\.\d{7,}/g, (number) => {
    const end = Math.max(
      number.search(/[1-9]/) + (number[0] === "0" ? 4 : 5),
      number.indexOf(".") + 3,
    );
    return end < number.length - 1 ? `${number.slice(0, end)}…` : number;
  });
}

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function score(value: number, { is_share }: Headline): string {
  return is_share ? percent(value, 1) : value.toFixed(3);
}

function signed(value: number, digits: number): string {
  const size = Math.abs(value).toFixed(digits);
  return `${Number(size) === 0 ? "±" : value > 0 ? "+" : "−"}${size}`;
}

/** A difference of two scores: percentage points, or units of cost. */
export function scoreChange(change: number, { is_share }: Headline): string {
  const finer = change !== 0 && Math.abs(change) < 0.001 ? 1 : 0;
  return is_share ? signed(100 * change, 1 + finer) : signed(change, 3 + finer);
}

export function verdict(change: number, { higher_is_better }: Headline) {
  if (Math.abs(change) < 1e-12) return "same";
  return change > 0 === higher_is_better ? "better" : "worse";
}

/** The figure on a prune button: rows gained for accuracy, else the change in the score. */
export function previewBadge(node: NodeState, headline: Headline): string {
  if (headline.is_accuracy) return signed(node.fixed - node.broken, 0);
  return scoreChange(node.change, headline);
}

/** Such as "Validation accuracy". */
export function scoreName({ rows_name, metric }: Headline): string {
  return rows_name === "validation"
    ? tr("Validation {metric}", { metric })
    : tr("Training {metric}", { metric });
}

/** What a prune or a restore would do to the rows, and to the score. */
export function previewLines(node: NodeState, headline: Headline): string[] {
  const moved = { fixed: count(node.fixed), broken: count(node.broken) };
  const effect = {
    metric: capitalized(headline.metric),
    change: scoreChange(node.change, headline),
  };
  return [
    headline.rows_name === "validation"
      ? tr("Validation rows: {fixed} fixed, {broken} broken", moved)
      : tr("Training rows: {fixed} fixed, {broken} broken", moved),
    headline.is_share
      ? tr("{metric} {change} points", effect)
      : `${effect.metric} ${effect.change}`,
  ];
}

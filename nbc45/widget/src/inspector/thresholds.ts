/** Several thresholds in one field. */

const FIGURES = /^[-\d.,\s]+$/;

/** Levels may hold any comma, so only ";" parts them. `largest` is the size of the column's values. */
export function thresholdsIn(typed: string, areLevels: boolean, largest = Infinity): string[] {
  const parts = typed.split(areLevels ? /[;；]/ : /[;；，、]|,(?!\d{3}(?!\d))/);
  return parts
    .flatMap((part) => (!areLevels && FIGURES.test(part) ? numbersIn(part, largest) : part.trim()))
    .filter(Boolean);
}

/** "2,500" is one number if the column reaches it, and else two. No number starts as "000" does. */
function numbersIn(figures: string, largest: number): string[] {
  return figures
    .trim()
    .split(/\s+(?!0\d)/)
    .flatMap((text) =>
      Math.abs(Number(text.replaceAll(",", ""))) > largest ? text.split(/,(?!0)/) : text,
    )
    .map((text) => text.replaceAll(",", ""));
}

export function typedAs(thresholds: string[], areLevels: boolean): string {
  return thresholds.join(areLevels ? "; " : ", ");
}

/** Several thresholds in one field. */

/** A comma that groups thousands parts nothing. Levels may hold any comma, so only ";" parts them. */
export function thresholdsIn(typed: string, areLevels: boolean): string[] {
  const parts = typed.split(areLevels ? /[;；]/ : /[;；，、]|,(?!\d{3}(?!\d))/);
  return parts.map((part) => part.trim()).filter(Boolean);
}

export function typedAs(thresholds: string[], areLevels: boolean): string {
  return thresholds.join(areLevels ? "; " : ", ");
}

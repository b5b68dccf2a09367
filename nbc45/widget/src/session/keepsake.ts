import type { Edit, Place } from "./protocol";

/** The edits that one run of an explorer ended on, or that it set aside on the way. */
export interface Kept {
  key: string;
  edits: Edit[];
  /** In milliseconds. Like the notebook and the cell, it is unknown for edits of format 1. */
  saved: number;
  notebook?: string;
  cell?: string;
  /** The user clicked or settled on them, so they are more than what cells make again. */
  byHand: boolean;
  /** A file holds them too. */
  filed?: boolean;
  aside?: boolean;
}

export function areSame(edits: Edit[], others: Edit[]): boolean {
  return JSON.stringify(edits) === JSON.stringify(others);
}

/**
 * A tree's edits in the browser's storage, which may be full, damaged or switched off.
 * Each run writes under keys of its own, so none replaces what another has kept.
 */
export class Keepsake {
  private readonly prefix: string;
  private readonly revealKey: string;

  constructor(
    fingerprint: string,
    private readonly place: Place,
  ) {
    this.prefix = `nbc45:edits:${fingerprint}`;
    this.revealKey = `nbc45:revealed:${fingerprint}:${place.test_rows}`;
  }

  /** What other runs have kept, newest first. Of exact repeats only the newest stays. */
  others(): Kept[] {
    const own = `${this.prefix}:${this.place.run}`;
    const keys = attempt(() => Object.keys(localStorage)) ?? [];
    const found = keys
      .filter((key) => key.startsWith(this.prefix) && !key.startsWith(own))
      .flatMap((key) => asKept(key, read(key)))
      .sort((a, b) => b.saved - a.saved);
    const seen = new Set<string>();
    return found.filter(({ key, saved, ...content }) => {
      const text = JSON.stringify(content);
      if (!seen.has(text)) return seen.add(text);
      this.remove(key);
      return false;
    });
  }

  /** Whether the browser took them. `aside` numbers a version that this run has set aside. */
  write(edits: Edit[], byHand: boolean, aside?: number): boolean {
    const { notebook, cell, has_file: filed } = this.place;
    const kept = { edits, saved: Date.now(), notebook, cell, byHand, filed, aside: !!aside };
    return write(this.keyOf(aside), kept);
  }

  keyOf(aside?: number): string {
    return `${this.prefix}:${this.place.run}${aside ? `:${aside}` : ""}`;
  }

  remove(key: string) {
    attempt(() => localStorage.removeItem(key));
  }

  /** The edits made since these test rows were revealed for this tree, if they have been. */
  get editsSinceReveal(): number | null {
    const since = read(this.revealKey);
    return Number.isInteger(since) ? (since as number) : null;
  }

  noteReveal(editsSince: number) {
    write(this.revealKey, Math.max(editsSince, this.editsSinceReveal ?? 0));
  }
}

function asKept(key: string, stored: unknown): Kept[] {
  if (Array.isArray(stored)) return [{ key, edits: stored, saved: 0, byHand: true }];
  const kept = stored as Kept | undefined;
  return Array.isArray(kept?.edits) ? [{ ...kept, key, saved: Number(kept.saved) || 0 }] : [];
}

export function read(key: string): unknown {
  return attempt(() => JSON.parse(localStorage.getItem(key) ?? "null"));
}

export function write(key: string, value: unknown): boolean {
  return attempt(() => localStorage.setItem(key, JSON.stringify(value)) ?? true) ?? false;
}

function attempt<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

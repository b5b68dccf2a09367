export function startsWith(edits: unknown[], first: unknown[]): boolean {
  return first.every((edit, at) => JSON.stringify(edit) === JSON.stringify(edits[at]));
}

/** A tree's edits in the browser's storage, which may be full, damaged or switched off. */
export class Keepsake {
  private readonly key: string;

  constructor(fingerprint: string) {
    this.key = `nbc45:edits:${fingerprint}`;
  }

  read(): unknown[] {
    try {
      const edits = JSON.parse(localStorage.getItem(this.key) ?? "[]");
      return Array.isArray(edits) ? edits : [];
    } catch {
      return [];
    }
  }

  /** Whether the browser took them. */
  write(edits: unknown[]): boolean {
    try {
      if (edits.length) localStorage.setItem(this.key, JSON.stringify(edits));
      else localStorage.removeItem(this.key);
      return true;
    } catch {
      return false;
    }
  }
}

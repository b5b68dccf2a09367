import { computed, type ReadonlySignal, signal } from "@preact/signals";
import { areSame, Keepsake, type Kept } from "./keepsake";
import type { Command, Edit, Place, Update, Version } from "./protocol";

/** Edits that can be brought back, from the kernel's list or from the browser's. */
export interface Earlier {
  edits: Edit[];
  saved: number;
  /** Of another notebook. */
  notebook?: string;
  bringBack(): void;
  discard(): void;
}

/** Keeps an explorer's edits in the browser, and knows what there has been before them. */
export class Versions {
  /** Whether the browser refused to keep the edits. */
  readonly unkept = signal(false);
  private readonly keepsake: Keepsake;
  private readonly others = signal<Kept[]>([]);
  private readonly aside = signal<Version[]>([]);
  /** The user has taken the offer, turned it down, or edited when there was none. */
  private readonly settled = signal(false);
  private latest?: Update;
  private isShown = false;

  /** The tree that the user last saw here, if that is not the present one. */
  readonly offer = computed(() => (this.settled.value ? null : this.lastSeen(this.edits.value)));

  /** Newest first, each once, without the present edits. */
  readonly all = computed(() => {
    const found = [
      ...this.aside.value.map((version) => this.fromKernel(version)),
      ...this.others.value.map((kept) => this.fromBrowser(kept)),
    ].sort((a, b) => b.saved - a.saved);
    const seen = new Set(["[]", JSON.stringify(this.edits.value)]);
    return found.filter(({ edits }) => {
      const text = JSON.stringify(edits);
      return !seen.has(text) && seen.add(text);
    });
  });

  constructor(
    fingerprint: string,
    private readonly place: Place,
    private readonly edits: ReadonlySignal<Edit[]>,
    private readonly command: (name: Command, args: object) => Promise<boolean>,
  ) {
    this.keepsake = new Keepsake(fingerprint, place);
    this.others.value = this.keepsake.others();
  }

  /** An explorer that nobody sees keeps nothing. */
  show() {
    if (this.isShown) return;
    this.isShown = true;
    const since = this.keepsake.editsSinceReveal;
    if (since !== null && this.latest?.headline.test === "sealed") {
      this.command("recall_reveal", { edits_since: since });
    }
    this.keep();
  }

  /** `before` are the edits that the update has changed. */
  follow(update: Update, before: Edit[]) {
    if (update.by_hand && !this.latest?.by_hand && !this.lastSeen(before))
      this.settled.value = true;
    this.latest = update;
    if (update.earlier) this.aside.value = update.earlier;
    this.keep();
  }

  async takeOffer({ edits }: Kept) {
    if (await this.command("resume", { edits })) this.settle();
  }

  /** Another cell's edits are not this one's to delete. */
  declineOffer(kept: Kept) {
    if (this.isHere(kept) || kept.cell === undefined) this.forget((other) => other === kept);
    this.settle();
  }

  private settle() {
    this.settled.value = true;
    this.keep();
  }

  private keep() {
    if (!this.isShown || !this.latest) return;
    const { by_hand, headline } = this.latest;
    if (headline.test === "revealed") this.keepsake.noteReveal(headline.edits_since_reveal);
    const [edits, byHand] = [this.edits.peek(), by_hand || this.settled.peek()];
    if (this.place.has_file) return void (byHand && this.keepsake.write(edits, true));
    const written = this.aside.peek().map((v) => this.keepsake.write(v.edits, false, v.number));
    if (byHand || edits.length) written.push(this.keepsake.write(edits, byHand));
    else this.keepsake.remove(this.keepsake.keyOf());
    this.unkept.value = written.includes(false);
  }

  /** A run that only repeated the cells' edits says nothing of what the user wants. */
  private lastSeen(present: Edit[]): Kept | null {
    const { notebook, cell, has_file } = this.place;
    const ends = this.others.value.filter((kept) => !kept.aside);
    const isNear = (kept: Kept) =>
      kept.byHand && (kept.notebook === notebook || (kept.cell ?? cell) === cell);
    const last = [...ends.filter((kept) => this.isHere(kept)), ...ends.filter(isNear)].find(
      (kept) => kept.byHand || !areSame(kept.edits, present),
    );
    return !last || areSame(last.edits, present) || (has_file && last.filed) ? null : last;
  }

  private isHere({ notebook, cell }: Kept): boolean {
    return notebook === this.place.notebook && cell === this.place.cell;
  }

  private fromKernel({ number: version, saved, edits }: Version): Earlier {
    return {
      edits,
      saved: Date.parse(saved),
      bringBack: () => this.command("bring_back", { version }),
      discard: () => this.discard(edits),
    };
  }

  private fromBrowser({ edits, saved, notebook }: Kept): Earlier {
    return {
      edits,
      saved,
      notebook: notebook === this.place.notebook ? undefined : notebook,
      bringBack: async () => (await this.command("apply", { edits })) && this.settle(),
      discard: () => this.discard(edits),
    };
  }

  private async discard(edits: Edit[]) {
    this.forget((kept) => areSame(kept.edits, edits));
    const version = this.aside.peek().find((each) => areSame(each.edits, edits))?.number;
    if (version && (await this.command("discard", { version }))) {
      this.keepsake.remove(this.keepsake.keyOf(version));
    }
  }

  private forget(isUnwanted: (kept: Kept) => boolean) {
    for (const { key } of this.others.peek().filter(isUnwanted)) this.keepsake.remove(key);
    this.others.value = this.others.peek().filter((kept) => !isUnwanted(kept));
  }
}

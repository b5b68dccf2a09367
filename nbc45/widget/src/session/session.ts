import { batch, computed, type Signal, signal } from "@preact/signals";
import type { Answers } from "./answers";
import { Keepsake, startsWith } from "./keepsake";
import { Link, PATIENCE_MS } from "./link";
import { lineage, type Nodes, updated } from "./nodes";
import type { About, Edit, Headline, Model, Opening, Tools, Update } from "./protocol";

const STILL_DELAY_MS = 1000;

/** The browser's copy of one explorer, shared by all its views. */
export class Session {
  readonly about: About;
  readonly tools: Tools | null;
  readonly link: Link;
  readonly nodes = signal<Nodes>([]);
  readonly headline: Signal<Headline>;
  readonly revision = signal(-1);
  readonly error = signal<string | null>(null);
  /** Edits made to this tree on an earlier run, to be offered back. */
  readonly earlier = signal<unknown[]>([]);
  /** Whether the browser refused to keep the edits. */
  readonly unkept = signal(false);
  /** The number of requests that will change the score and are overdue. */
  private readonly overdue = signal(0);
  readonly busy = computed(() => this.overdue.value > 0);
  /** Whether the score shown may not be the kernel's. */
  readonly stale = computed(() => this.busy.value || this.link.gone.value);
  private readonly chosen = signal<number | null>(null);
  readonly selected = computed(() => {
    const id = this.chosen.value;
    return id !== null && lineage(this.nodes.value, id).length ? this.nodes.value[id] : null;
  });

  /** Whether the last edit was a move of the size slider. */
  readonly resized = signal(false);
  /** Where the slider is, while the kernel is on its way there. */
  readonly wantedLeaves = signal<number | null>(null);

  private readonly keepsake: Keepsake;
  private readonly underWay = new Set<string>();
  private edits: Edit[] = [];
  private stillTimer?: ReturnType<typeof setTimeout>;

  constructor(private readonly model: Model) {
    const { about, tools, update }: Opening = JSON.parse(model.get("_opening"));
    this.about = about;
    this.tools = tools;
    this.link = new Link(model);
    this.keepsake = new Keepsake(about.fingerprint);
    this.headline = signal(update.headline);
    this.chosen.value = model.get("selected");
    this.apply(update);
    model.on("change:selected", () => {
      this.chosen.value = model.get("selected");
    });
    if (!tools) return;

    const earlier = tools.has_edits_file ? [] : this.keepsake.read();
    if (!startsWith(this.edits, earlier)) this.earlier.value = earlier;
    const receiveLatest = () => this.receive(JSON.parse(model.get("_update")));
    model.on("change:_update", receiveLatest);
    receiveLatest();
  }

  select(id: number | null) {
    this.chosen.value = id;
    if (!this.tools || this.link.gone.peek()) return;
    this.model.set("selected", id);
    this.model.save_changes();
  }

  ask<Name extends keyof Answers>(name: Name, args: object = {}): Promise<Answers[Name]> {
    return this.link.request(name, args) as Promise<Answers[Name]>;
  }

  /** Whether the edit was made. Clicks are not queued behind a busy kernel, nor sent twice. */
  async edit(name: string, args: object = {}): Promise<boolean> {
    const key = JSON.stringify([name, args]);
    const repeated = "node" in args && this.underWay.has(key);
    if (!this.tools || this.stale.peek() || repeated) return false;
    this.underWay.add(key);
    this.error.value = null;
    const made = await this.awaitScore(this.link.request(name, args));
    this.underWay.delete(key);
    return made;
  }

  /** A drag sends one size at a time, and always ends with the last one wanted. */
  async resize(leaves: number) {
    const underWay = this.wantedLeaves.peek() !== null;
    this.wantedLeaves.value = leaves;
    if (underWay) return;
    for (let sent: number | null = null; sent !== this.wantedLeaves.peek(); ) {
      sent = this.wantedLeaves.peek();
      await this.edit("resize", { leaves: sent });
    }
    this.wantedLeaves.value = null;
  }

  async autoPrune(method: string) {
    const { leaves } = this.headline.peek();
    if ((await this.edit("auto_prune", { method })) && this.headline.peek().leaves === leaves) {
      this.error.value = "This method finds nothing to prune in the present tree.";
    }
  }

  async bringBack() {
    if (await this.edit("apply", { edits: this.earlier.peek() })) this.earlier.value = [];
  }

  forgetEarlier() {
    this.earlier.value = [];
    this.keep();
  }

  readonly report = (error: Error) => {
    if (!this.link.gone.peek()) this.error.value = error.message;
  };

  private async awaitScore(request: Promise<unknown>): Promise<boolean> {
    let late = false;
    const timer = setTimeout(() => {
      late = true;
      this.overdue.value++;
    }, PATIENCE_MS);
    try {
      await request;
      return true;
    } catch (error) {
      this.report(error as Error);
      return false;
    } finally {
      clearTimeout(timer);
      if (late) this.overdue.value--;
    }
  }

  /** Updates sent before this code was running are lost; then the whole tree is asked for. */
  private receive(update: Update) {
    if (!(update.revision > this.revision.peek())) return;
    if (update.since !== null && update.since !== this.revision.peek()) {
      this.headline.value = update.headline;
      this.awaitScore(this.ask("everything").then((whole) => this.receive(JSON.parse(whole))));
      return;
    }
    this.apply(update);
    this.keep();
    clearTimeout(this.stillTimer);
    this.stillTimer = setTimeout(() => this.ask("redraw_still").catch(this.report), STILL_DELAY_MS);
  }

  /** Cells that are run again repeat the first of the earlier edits; the rest must outlast that. */
  private keep() {
    if (startsWith(this.edits, this.earlier.peek())) this.earlier.value = [];
    const earlier = this.earlier.peek();
    const kept = this.keepsake.write(startsWith(earlier, this.edits) ? earlier : this.edits);
    this.unkept.value = !kept && !this.tools?.has_edits_file;
  }

  private apply(update: Update) {
    this.edits = [...this.edits.slice(0, update.edits.kept), ...update.edits.added];
    batch(() => {
      this.nodes.value = updated(this.nodes.peek(), update);
      this.headline.value = update.headline;
      this.revision.value = update.revision;
      this.resized.value = this.edits.at(-1)?.action === "resize";
    });
  }
}

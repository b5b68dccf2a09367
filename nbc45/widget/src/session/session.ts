import { batch, computed, type Signal, signal } from "@preact/signals";
import { catalogue, tr } from "../language";
import { Link, PATIENCE_MS } from "./link";
import { lineage, type Nodes, updated } from "./nodes";
import type {
  About,
  Answer,
  Args,
  Command,
  Edit,
  Headline,
  Model,
  NodeCaption,
  Opening,
  Questions,
  Speech,
  Tools,
  Update,
} from "./protocol";
import { Still } from "./still";
import { preferredLanguage, rememberLanguage } from "./tongue";
import { Versions } from "./versions";

/** The browser's copy of one explorer, shared by all its views. */
export class Session {
  private readonly facts: Signal<About>;
  /** Its text is in the language of `speech`. */
  tools: Tools | null;
  readonly speech: Signal<Speech>;
  readonly link: Link;
  readonly nodes = signal<Nodes>([]);
  readonly headline: Signal<Headline>;
  readonly revision = signal(-1);
  readonly error = signal<string | null>(null);
  readonly edits = signal<Edit[]>([]);
  readonly captions = signal<ReadonlyMap<number, NodeCaption>>(new Map());
  /** A saved page has none. */
  readonly versions?: Versions;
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
  readonly resized = computed(() => this.edits.value.at(-1)?.action === "resize");
  /** Where the slider is, while the kernel is on its way there. */
  readonly wantedLeaves = signal<number | null>(null);

  private readonly still?: Still;
  private readonly underWay = new Set<string>();

  constructor(private readonly model: Model) {
    const { about, tools, update, speech }: Opening = JSON.parse(model.get("_opening"));
    this.facts = signal(about);
    this.tools = tools;
    this.speech = signal(speech);
    catalogue.value = speech.catalogue;
    this.link = new Link(model);
    this.headline = signal(update.headline);
    this.chosen.value = model.get("selected");
    this.apply(update);
    model.on("change:selected", () => {
      this.chosen.value = model.get("selected");
    });
    if (!tools) return;

    const { place } = tools;
    this.still = new Still(() => this.ask("picture"), place.run, model.widget_manager?.context);
    this.versions = new Versions(about.fingerprint, place, this.edits, (name, args) =>
      this.edit(name, args),
    );
    this.versions.follow(update, this.edits.peek());
    const receiveLatest = () => this.receive(JSON.parse(model.get("_update")));
    model.on("change:_update", receiveLatest);
    model.on("change:_opening", () => this.reword(JSON.parse(model.get("_opening"))));
    receiveLatest();
  }

  get about(): About {
    return this.facts.value;
  }

  /** Follow the reader's language, unless Python has settled it. */
  followReader() {
    const { settled, language, languages } = this.speech.peek();
    const wanted = preferredLanguage();
    if (!settled && wanted !== language && wanted in languages) this.speak(wanted);
  }

  chooseLanguage(language: string) {
    rememberLanguage(language);
    this.speak(language);
  }

  private speak(language: string) {
    this.ask("speak", { language }).catch(this.report);
  }

  private reword({ tools, update, speech }: Opening) {
    if (speech.language === this.speech.peek().language) return;
    this.tools = tools;
    batch(() => {
      if (update.revision === this.revision.peek()) this.apply(update);
      else this.receive(update);
      catalogue.value = speech.catalogue;
      this.speech.value = speech;
    });
  }

  select(id: number | null) {
    this.chosen.value = id;
    if (!this.tools || this.link.gone.peek()) return;
    this.model.set("selected", id);
    this.model.save_changes();
  }

  ask<Name extends keyof Questions>(name: Name, args?: Args<Name>): Promise<Answer<Name>> {
    return this.link.request(name, args ?? {}) as Promise<Answer<Name>>;
  }

  /** Whether the edit was made. A busy kernel takes clicks in turn; none on a node goes twice. */
  async edit(name: Command, args: object = {}): Promise<boolean> {
    const key = JSON.stringify([name, args]);
    const repeated = "node" in args && this.underWay.has(key);
    if (!this.tools || this.link.gone.peek() || repeated) return false;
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

  async autoPrune(method: string, ties: string) {
    const { leaves } = this.headline.peek();
    if (
      (await this.edit("auto_prune", { method, ties })) &&
      this.headline.peek().leaves === leaves
    ) {
      this.error.value = tr("This method finds nothing to prune in the present tree.");
    }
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
      this.awaitScore(this.ask("everything").then((whole) => this.receive(whole)));
      return;
    }
    const before = this.edits.peek();
    batch(() => {
      this.apply(update);
      this.versions?.follow(update, before);
    });
    this.still?.outdate();
  }

  private apply(update: Update) {
    const edits = [...this.edits.peek().slice(0, update.edits.kept), ...update.edits.added];
    batch(() => {
      this.nodes.value = updated(this.nodes.peek(), update);
      const [about, { event }] = [this.facts.peek(), update];
      if (event !== about.event) this.facts.value = { ...about, event };
      this.headline.value = update.headline;
      this.revision.value = update.revision;
      this.edits.value = edits;
      this.captions.value = new Map(update.captions.map((caption) => [caption.id, caption]));
    });
  }
}

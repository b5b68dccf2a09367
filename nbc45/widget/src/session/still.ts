import type { NotebookContext } from "./protocol";

type Bundle = Record<string, string>;

/** Long enough for the next click of a run to go first. */
export const STILL_DELAY_MS = 300;

/** Keeps the notebook's picture of the tree current, so that a save holds the tree as it is. */
export class Still {
  private timer?: ReturnType<typeof setTimeout>;
  private wanted = 0;
  private isOutdated = false;
  private savedOutdated = false;
  private saving: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly draw: () => Promise<Bundle | null>,
    private readonly run: string,
    private readonly context?: NotebookContext,
  ) {}

  outdate() {
    if (!this.isOutdated) this.context?.saveState.connect(this.onSave);
    this.isOutdated = true;
    this.wanted++;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.redraw(), STILL_DELAY_MS);
  }

  private readonly onSave = (_: unknown, state: string) => {
    if (state !== "started") return;
    this.savedOutdated = true;
    this.saving = this.context ? endOfSave(this.context) : this.saving;
    clearTimeout(this.timer);
    this.redraw();
  };

  /** A save that came before the new picture is made again. */
  private async redraw() {
    const asked = this.wanted;
    const bundle = await this.draw().catch(() => null);
    if (asked !== this.wanted) return;
    this.isOutdated = false;
    this.context?.saveState.disconnect(this.onSave);
    if (!bundle || !this.context) return;
    this.put(bundle, this.context);
    // Beside a save that is under way, a second could be overtaken, or find the file changed.
    if (this.savedOutdated) this.saving.then(() => this.context?.save());
    this.savedOutdated = false;
  }

  /** The kernel updates the output by its display id, but a reloaded page has forgotten that. */
  private put(bundle: Bundle, { model }: NotebookContext) {
    for (const { outputs } of model.cells) {
      for (let at = 0; outputs && at < outputs.length; at++) {
        const html = String(outputs.get(at).data["text/html"]);
        if (html.includes(`nbc45-still-${this.run}`) && html !== bundle["text/html"]) {
          outputs.set(at, { output_type: "display_data", data: bundle, metadata: {} });
        }
      }
    }
  }
}

function endOfSave({ saveState }: NotebookContext): Promise<void> {
  return new Promise((resolve) => {
    const listener = (_: unknown, state: string) => {
      if (state === "started") return;
      saveState.disconnect(listener);
      resolve();
    };
    saveState.connect(listener);
  });
}

import { signal } from "@preact/signals";
import { tr } from "../language";
import type { Model, Reply, Request } from "./protocol";

/** How long a request may go unanswered before the kernel is called busy. */
export const PATIENCE_MS = 400;
const ENDINGS = ["restarting", "autorestarting", "terminating", "dead"];

interface Pending {
  resolve(result: unknown): void;
  reject(error: Error): void;
}

/** Whether the widget was rebuilt from the state saved in a notebook, with no kernel behind it. */
export async function isRelic(model: Model): Promise<boolean> {
  try {
    return (await model.widget_manager?.get_model?.(model.get("_comm_id")))?.comm_live === false;
  } catch {
    return false;
  }
}

/** Requests to the kernel, and whether it is still there to answer them. */
export class Link {
  readonly gone = signal(false);
  private readonly pending = new Map<number, Pending>();
  // Replies reach every browser tab on the kernel, so each tab counts from its own start.
  private lastId = Math.floor(Math.random() * 2 ** 48);

  constructor(private readonly model: Model) {
    model.on("msg:custom", (reply) => this.settle(reply));
    model.on("comm:close", () => this.lose());
    const kernel = model.widget_manager?.kernel;
    kernel?.disposed.connect(() => this.lose());
    kernel?.statusChanged.connect((_, status) => {
      if (ENDINGS.includes(status)) this.lose();
    });
  }

  request(name: string, args: object): Promise<unknown> {
    const id = ++this.lastId;
    return new Promise((resolve, reject) => {
      this.pending.set(id, { resolve, reject });
      if (this.gone.peek()) return this.lose();
      try {
        this.model.send({ id, name, args: { ...args } } satisfies Request);
      } catch {
        this.lose();
      }
    });
  }

  private settle({ id, result, error }: Reply) {
    const pending = this.pending.get(id);
    this.pending.delete(id);
    if (error === null) pending?.resolve(JSON.parse(result ?? "null"));
    else pending?.reject(new Error(error));
  }

  private lose() {
    this.gone.value = true;
    for (const id of this.pending.keys())
      this.settle({ id, result: null, error: tr("The kernel has stopped.") });
  }
}

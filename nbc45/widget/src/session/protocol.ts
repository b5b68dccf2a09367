/** The host's side of a widget, and views of the messages. Python defines those; see `messages.ts`. */

import type { NodeShapes, NodeStates, Questions, Reply } from "./messages";

export type * from "./messages";

/** The part of anywidget's model that is used. The saved page supplies a small stand-in. */
export interface Model {
  /** An `Opening` and the latest `Update` as JSON text, which ipywidgets passes on much faster. */
  get(name: "_opening" | "_update"): string;
  get(name: "_comm_id"): string;
  get(name: "selected"): number | null;
  set(name: "selected", value: number | null): void;
  save_changes(): void;
  send(message: unknown): void;
  on(event: string, listener: (reply: Reply) => void): void;
  /** Not in every host, and not the same in each. */
  widget_manager?: {
    kernel?: { statusChanged: HostSignal; disposed: HostSignal } | null;
    context?: NotebookContext;
    get_model?(id: string): Promise<{ comm_live?: boolean }>;
  };
}

/** Of JupyterLab's document context. */
export interface NotebookContext {
  model: { cells: Iterable<{ outputs?: Outputs }> };
  saveState: HostSignal;
  save(): Promise<void>;
}

interface Outputs {
  length: number;
  get(at: number): { data: Record<string, unknown> };
  set(at: number, output: object): void;
}

interface HostSignal {
  connect(listener: (sender: unknown, status: string) => void): void;
  disconnect(listener: (sender: unknown, status: string) => void): void;
}

export type Args<Name extends keyof Questions> = Questions[Name]["args"];
export type Answer<Name extends keyof Questions> = Questions[Name]["answer"];

/** An edit's record, which is the kernel's business but for its `action`. */
export type Edit = Record<string, unknown>;

export type Columns<Row> = { id: number[] } & { [Field in keyof Row]: Row[Field][] };
type RowOf<Table> = { [Field in keyof Table]: Table[Field] extends (infer Cell)[] ? Cell : never };
export type NodeShape = RowOf<NodeShapes>;
export type NodeState = RowOf<NodeStates>;

/** What the kernel sends. `updates.py` and `explorer.py` write the other side. */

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
    kernel?: { statusChanged: KernelSignal; disposed: KernelSignal } | null;
    get_model?(id: string): Promise<{ comm_live?: boolean }>;
  };
}

interface KernelSignal {
  connect(listener: (kernel: unknown, status: string) => void): void;
}

export interface Reply {
  id: number;
  result?: unknown;
  error?: string;
}

/** What stays the same for an explorer's life, and the tree to start from. */
export interface Opening {
  about: About;
  /** A saved page has no kernel, and so no tools. */
  tools: Tools | null;
  update: Update;
}

export interface About {
  fingerprint: string;
  classes: string[];
  colors: string[];
  features: string[];
  /** Whether the counts of training rows are weighted by class. */
  weighted: boolean;
}

export interface Tools {
  notices: string[];
  has_train: boolean;
  has_edits_file: boolean;
  auto_prune: [method: string, title: string][];
  exports: [name: string, title: string][];
}

/** The difference between two revisions; everything, if `since` is null. */
export interface Update {
  since: number | null;
  revision: number;
  headline: Headline;
  shapes: Columns<NodeShape>;
  states: Columns<NodeState>;
  edits: { kept: number; added: Edit[] };
}

/** The rest of an edit's record is the kernel's business. */
export interface Edit {
  action: string;
}

export type Columns<Row> = { id: number[] } & { [Field in keyof Row]: Row[Field][] };

/** What pruning leaves alone. Children have adjacent ids, from `first`; one edge label each. */
export interface NodeShape {
  first: number;
  edges: string[];
  feature: number;
  counts: number[];
  entropy: number;
  gain: number;
  iv: number;
  ratio: number;
}

/** `fixed`, `broken` and `change` preview a click on the node's button. */
export interface NodeState {
  label: number;
  pruned: number;
  relabelled: number;
  leaves: number;
  fixed: number;
  broken: number;
  change: number;
}

export interface Headline {
  metric: string;
  is_share: boolean;
  higher_is_better: boolean;
  rows_name: string;
  n_rows: number;
  score: number;
  low: number;
  high: number;
  start_score: number;
  fixed: number;
  broken: number;
  p_value: number;
  within_noise: boolean;
  baseline: number;
  baseline_class: string;
  tuned: boolean;
  leaves: number;
  start_leaves: number;
  test: "absent" | "sealed" | "revealed";
  test_score: number | null;
  edits_since_reveal: number;
  can_undo: boolean;
  can_redo: boolean;
}

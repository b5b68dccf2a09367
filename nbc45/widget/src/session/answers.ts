/** What the kernel answers to each question. A figure that does not exist is null. */

export interface Answers {
  /** An `Update`, as JSON text. */
  everything: string;
  explain: Explanation;
  rows: Rows;
  sizes: Sizes;
  trace: Trace;
  next_mistake: number | null;
  find: number[];
  columns: ColumnFacts[];
  confusion: Confusion;
  code: string;
  export: string;
  redraw_still: null;
}

export interface Explanation {
  node: number;
  rule: string[];
  prediction: string;
  feature: string | null;
  gain_name: string;
  candidates: Candidate[];
  steps: { name: string; formula: string; value: number | null }[];
  branches: { condition: string; counts: number[]; gap_share: number }[];
  gaps: number[];
  numeric: NumericChart | null;
  nominal: NominalChart | null;
  pruning: PruningEvidence | null;
  hint: string | null;
}

export interface Candidate {
  feature: string;
  test: string;
  gain: number | null;
  iv: number | null;
  gain_ratio: number | null;
  verdict: string;
  chosen: boolean;
  offered: boolean;
}

export interface NumericChart {
  edges: number[];
  edge_texts: string[];
  counts: number[][];
  cuts: number[];
  cut_texts: string[];
  gains: number[];
  threshold: number | null;
  threshold_text: string;
  roundings: string[];
}

export interface NominalChart {
  values: string[];
  counts: number[][];
  branches: number[];
}

export interface PruningEvidence {
  confidence: number;
  errors_as_leaf: number;
  errors_as_subtree: number;
  estimate_as_leaf: number;
  estimate_as_subtree: number;
  is_pruned: boolean;
  val_rows: number;
  fixed: number;
  broken: number;
  score: number;
}

export interface Rows {
  total: number;
  n_wrong: number;
  columns: string[];
  rows: { index: string; wrong: boolean; cells: string[] }[];
}

export interface Sizes {
  leaves: number[];
  training: number[];
  validation: number[];
  suggested: number;
}

export interface Trace {
  values: Record<string, string>;
  routes: { nodes: number[]; conditions: string[]; share: number; prediction: string }[];
  n_routes: number;
  notes: string[];
  probabilities: Record<string, number>;
  prediction: string;
  actual: string | null;
}

export interface ColumnFacts {
  feature: number;
  kind: string;
  importance: number;
  used: boolean;
  categories: string[];
}

export interface Confusion {
  actual: string[];
  predicted: string[];
  counts: number[][];
}

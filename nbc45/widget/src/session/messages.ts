// Written by `python -m nbc45.widget.typescript`. Change the Python, and run that again.

export type Command =
  | "apply"
  | "auto_prune"
  | "bring_back"
  | "carry_over"
  | "choose_event"
  | "decide_by"
  | "discard"
  | "grow"
  | "merge"
  | "name"
  | "prune"
  | "rebuild"
  | "recall_reveal"
  | "redo"
  | "regrow"
  | "relabel"
  | "reset"
  | "resize"
  | "restore"
  | "resume"
  | "reveal_test"
  | "round_threshold"
  | "split"
  | "undo";

export interface Questions {
  advice: { args: Record<string, never>; answer: Advice };
  best_sizes: { args: Record<string, never>; answer: BestSizes };
  can_carry: { args: { shape: Shape }; answer: boolean };
  code: { args: { name?: string | null }; answer: string };
  columns: { args: Record<string, never>; answer: ColumnFacts[] };
  confusion: { args: Record<string, never>; answer: Confusion };
  everything: { args: Record<string, never>; answer: Update };
  explain: { args: { node: number; feature: string | null }; answer: Inspection };
  export: { args: { name: string }; answer: string };
  export_offer: { args: { of: "rules" | "tree" }; answer: ExportOffer };
  find: { args: { text: string }; answer: number[] };
  inputs: { args: Record<string, never>; answer: RowInput[] };
  locate_row: { args: { index: string }; answer: RowAt };
  next_mistake: { args: { after: number }; answer: number | null };
  periods: { args: Record<string, never>; answer: (string | null)[] };
  picture: { args: Record<string, never>; answer: Record<string, string> | null };
  program: { args: { of: "rules" | "tree"; language: "python" | "sql"; outputs: ("prediction" | "probability" | "segment")[]; event?: number | null; dialect?: string | null; table?: string }; answer: string };
  proposal: { args: { node: number; feature: string; threshold?: string[] | null; groups?: string[][] | null; missing?: "own" | "shared" | number | null }; answer: Proposal };
  regions: { args: { x: number | null; y: number | null; of: "training" | "validation"; like: number | null }; answer: Plane };
  relabelling: { args: Record<string, never>; answer: Relabelling | null };
  rows: { args: { node: number; of: "training" | "validation"; n_columns?: number }; answer: RowList };
  rules: { args: Record<string, never>; answer: RuleSheet };
  segments: { args: { most: number }; answer: SegmentSheet };
  shape: { args: Record<string, never>; answer: Shape | null };
  sizes: { args: Record<string, never>; answer: Sizes };
  speak: { args: { language: string }; answer: null };
  stability: { args: { by: string | null }; answer: string };
  step: { args: { method: string; ties: string; at: number }; answer: StepShown };
  suggest_bands: { args: { node: number; feature: string; bands: number }; answer: string[] };
  trace: { args: { at?: RowAt | null; row?: Record<string, string> | null }; answer: Trace };
}

export interface About {
  fingerprint: string;
  classes: string[];
  colors: string[];
  features: string[];
  weighted: boolean;
  event: number | null;
}

export interface Advice {
  prunes: number[];
  mistaken: number[];
}

export interface Axis {
  feature: number;
  ticks: [number, string][];
}

export interface BestSizes {
  budgets: number[];
  leaves: number[];
  validation: number[];
  done: boolean;
}

export interface Branch {
  condition: string;
  counts: number[];
  gap_share: number;
}

export interface CandidateRow {
  feature: string;
  test: string;
  gain: number;
  iv: number;
  gain_ratio: number;
  gini_gain: number | null;
  verdict: string;
  chosen: boolean;
  offered: boolean;
  tied: boolean;
}

export interface Change {
  kept: number;
  added: Record<string, unknown>[];
}

export interface ColumnFacts {
  feature: number;
  kind: string;
  importance: number;
  used: boolean;
}

export interface Confusion {
  actual: string[];
  predicted: string[];
  counts: number[][];
}

export interface Dot {
  position: number;
  x: number;
  y: number;
  label: number;
  wrong: boolean;
  elsewhere: boolean;
}

export interface Explanation {
  node: number;
  rule: string[];
  is_leaf: boolean;
  prediction: string;
  classes: string[];
  counts: number[];
  is_weighted: boolean;
  pruning: PruningEvidence | null;
  steps: Step[];
  feature: string | null;
  candidates: CandidateRow[];
  origin: string | null;
  branches: Branch[];
  gaps: number[];
  numeric: NumericChart | null;
  nominal: NominalChart | null;
  hint: string | null;
}

export interface ExportOffer {
  dialects: ([string | null, string])[];
  python: boolean;
  files: [string, string][];
}

export interface Headline {
  metric: string;
  is_accuracy: boolean;
  is_share: boolean;
  higher_is_better: boolean;
  rows_name: "training" | "validation";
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
  test: "absent" | "revealed" | "sealed";
  test_score: number | null;
  edits_since_reveal: number;
  can_undo: boolean;
  can_redo: boolean;
}

export interface Inspection {
  explanation: Explanation;
  sheet: Sheet;
  partners: number[];
}

export interface ListedRow {
  position: number;
  index: string;
  actual: string;
  predicted: string;
  wrong: boolean;
  share: number;
  cells: string[];
}

export interface NodeCaption {
  id: number;
  name: string;
  note: string;
}

export interface NodeShapes {
  id: number[];
  first: number[];
  edges: string[][];
  feature: number[];
  counts: number[][];
  rows: number[][];
  entropy: number[];
  gain: number[];
  iv: number[];
  ratio: number[];
}

export interface NodeStates {
  id: number[];
  label: number[];
  pruned: number[];
  relabelled: number[];
  leaves: number[];
  fixed: number[];
  broken: number[];
  change: number[];
  val_rows: number[];
  val_wrong: number[];
}

export interface NominalChart {
  values: string[];
  counts: number[][];
  branches: number[];
}

export interface NumericChart {
  edges: number[];
  edge_texts: string[];
  counts: number[][];
  is_uneven: boolean;
  ceiling: number;
  cuts: number[];
  cut_places: number[];
  gains: number[];
  thresholds: number[];
  threshold_texts: string[];
  threshold_places: number[];
  stop_texts: string[];
  stop_places: number[];
  roundings: string[];
}

export interface Opening {
  about: About;
  tools: Tools | null;
  update: Update;
  speech: Speech;
}

export interface Place {
  notebook: string;
  cell: string;
  run: string;
  has_file: boolean;
  test_rows: string | null;
}

export interface Plane {
  choices: number[];
  x: Axis;
  y: Axis;
  regions: Region[];
  dots: Dot[];
  n_rows: number;
  n_unplaced: number;
  held: [number, string][];
  held_node: number;
  held_row: string | null;
}

export interface Proposal {
  edges: string[];
  counts: number[][];
  gaps: number[];
  missing: "own" | "shared" | number;
  threshold_texts: string[];
  threshold_places: number[];
  gain: number;
  gain_ratio: number;
}

export interface PruneMethod {
  title: string;
  method: string;
  ties: string;
}

export interface PruningEvidence {
  confidence: number;
  leaves: number;
  errors_as_leaf: number;
  errors_as_subtree: number;
  estimate_as_leaf: number;
  estimate_as_subtree: number;
  has_other_labels: boolean;
  is_pruned: boolean;
  val_rows: number;
  fixed: number;
  broken: number;
  score: number;
}

export interface Region {
  node: number;
  label: number;
  edges: number[];
}

export interface Relabelling {
  leaves: number;
  score: number;
}

export interface Reply {
  id: number;
  result: string | null;
  error: string | null;
}

export interface Request {
  id: number;
  name: string;
  args: Record<string, unknown>;
}

export interface Route {
  nodes: number[];
  conditions: string[];
  share: number;
  prediction: string;
}

export interface RowAt {
  of: "training" | "validation";
  position: number;
}

export interface RowInput {
  name: string;
  choices: string[];
}

export interface RowList {
  total: number;
  n_wrong: number;
  n_columns: number;
  columns: string[];
  rows: ListedRow[];
}

export interface RuleSheet {
  scores: Section;
  rules: Section;
}

export interface Section {
  title: string;
  head: string[];
  rows: string[][];
  remarks: string[];
}

export interface SegmentFigures {
  rows: string;
  share: string;
  rate: string;
  interval: string;
  lift: string;
  gain: string;
}

export interface SegmentLine {
  id: number;
  name: string;
  rule: string;
  prediction: string;
  note: string;
  marks: string[];
  training: SegmentFigures;
  validation: SegmentFigures;
}

export interface SegmentSheet {
  event: number | null;
  lines: SegmentLine[];
  n_segments: number;
  remarks: string[];
  curves: string;
}

export interface Shape {
  parts: ShapePart[];
  event: boolean | number | string | null;
  classes: (boolean | number | string)[];
  rule: number[][];
}

export interface ShapePart {
  column: string | null;
  cuts: (boolean | number | string)[];
  each: (boolean | number | string)[];
  groups: ((boolean | number | string)[])[];
  equals: boolean | number | string | null;
  missing: "own" | "shared" | number;
  maker: "hand" | "learner" | "library" | "search";
  label: boolean | number | string | null;
  name: string;
  note: string;
}

export interface Sheet {
  outcome: string;
  candidates: Section;
  chart_remarks: string[];
  working_title: string;
  working_remarks: string[];
  gaps: Section | null;
  pruning: Section | null;
}

export interface Sizes {
  leaves: number[];
  training: number[];
  validation: number[];
  suggested: number;
  standard_error: number;
}

export interface Speech {
  language: string;
  settled: boolean;
  languages: Record<string, string>;
  catalogue: Record<string, string>;
}

export interface StagedTree {
  shapes: NodeShapes;
  labels: number[];
  closed: number[];
}

export interface Step {
  name: string;
  formula: string;
  value: number;
}

export interface StepShown {
  at: number;
  n_steps: number;
  leaves: number;
  leaves_at_end: number;
  tree: StagedTree;
  node: number;
  reason: string;
  candidates: CandidateRow[];
}

export interface Tools {
  place: Place;
  notices: string[];
  has_train: boolean;
  auto_prune: PruneMethod[];
  exports: [string, string][];
}

export interface Trace {
  values: Record<string, string>;
  routes: Route[];
  n_routes: number;
  probabilities: Record<string, number>;
  prediction: string;
  actual: string | null;
  notes: string[];
  position: number | null;
  index: string | null;
}

export interface Update {
  since: number | null;
  revision: number;
  headline: Headline;
  shapes: NodeShapes;
  states: NodeStates;
  captions: NodeCaption[];
  event: number | null;
  edits: Change;
  earlier: Version[] | null;
  by_hand: boolean;
}

export interface Version {
  number: number;
  saved: string;
  edits: Record<string, unknown>[];
}

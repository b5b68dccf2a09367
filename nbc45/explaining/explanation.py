"""What there is to say about a node, as plain data."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class CandidateRow:
    """A feature's test at the node, and what the learner makes of it."""

    feature: str
    test: str  # "" if the feature has none here, and so no figures
    gain: float
    iv: float
    gain_ratio: float
    gini_gain: float | None  # if that is what the learner compares
    verdict: str
    chosen: bool  # it is the node's test
    offered: bool  # the learner would consider it
    tied: bool  # it is as good as the best, and so is another


@dataclass(frozen=True)
class Step:
    """One line of working."""

    name: str
    formula: str
    value: float

    def __str__(self) -> str:
        return f"{self.name} = {self.formula} = {self.value:.4f}"


@dataclass(frozen=True)
class Branch:
    condition: str
    counts: list[float]  # by class, the rows whose value leads here
    gap_share: float  # the part of each row with a gap that comes here too


@dataclass(frozen=True)
class NumericChart:
    """A histogram by class, and the gain at each cut.

    Edges, cuts and thresholds are encoded values. Bins are drawn equally wide, and a place is a
    position on that axis, from 0 to 1.
    """

    edges: list[float]
    edge_texts: list[str]
    counts: list[list[float]]  # by bin and class
    is_uneven: bool  # the values are so skewed that the bins follow their ranks
    ceiling: float  # the height to draw up to; a bar that dwarfs the others is cut off there
    cuts: list[float]
    cut_places: list[float]
    gains: list[float]
    thresholds: list[float]
    threshold_texts: list[str]
    threshold_places: list[float]
    stop_texts: list[str]  # round thresholds, for a drag to stop at
    stop_places: list[float]
    roundings: list[str]  # rounder thresholds close by


@dataclass(frozen=True)
class NominalChart:
    """The values that can come to the node."""

    values: list[str]
    counts: list[list[float]]  # by value and class
    branches: list[int]  # where each value leads


@dataclass(frozen=True)
class PruningEvidence:
    """C4.5's estimates, and what pruning the node (or restoring it) does to the validation rows."""

    confidence: float
    leaves: int
    errors_as_leaf: float
    errors_as_subtree: float
    estimate_as_leaf: float
    estimate_as_subtree: float
    has_other_labels: bool  # some leaf does not predict its majority, and errs more for it
    is_pruned: bool
    val_rows: float
    fixed: int
    broken: int
    score: float


@dataclass(frozen=True)
class Explanation:
    """Why a node splits as it does. Counts are rows; the working uses any class weights."""

    node: int
    rule: list[str]
    is_leaf: bool
    prediction: str
    classes: list[str]
    counts: list[float]
    is_weighted: bool
    pruning: PruningEvidence | None
    steps: list[Step]
    feature: str | None = None  # what the steps, branches and chart are about
    candidates: list[CandidateRow] = field(default_factory=list)
    origin: str | None = None  # how the node's test came about, if not by the learner's choice
    branches: list[Branch] = field(default_factory=list)
    gaps: list[float] = field(default_factory=list)  # by class, the rows that are shared out
    numeric: NumericChart | None = None
    nominal: NominalChart | None = None
    hint: str | None = None

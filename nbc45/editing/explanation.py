"""What the inspector says about a node, as plain data."""

from dataclasses import dataclass, field

from nbc45.editing import markup


@dataclass(frozen=True)
class CandidateRow:
    """A feature's test at the node, and what the learner makes of it."""

    feature: str
    test: str
    gain: float
    iv: float
    gain_ratio: float
    verdict: str
    chosen: bool  # it is the node's test
    offered: bool  # it has a test, and so figures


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
    counts: list[float]  # class weights of the rows whose value leads here
    gap_share: float  # the part of each row with a gap that comes here too


@dataclass(frozen=True)
class NumericChart:
    """A histogram by class, and the gain at each cut. Positions are encoded values."""

    edges: list[float]
    edge_texts: list[str]
    counts: list[list[float]]  # by bin and class
    cuts: list[float]
    cut_texts: list[str]
    gains: list[float]
    threshold: float | None
    threshold_text: str
    roundings: list[str]  # rounder thresholds close by


@dataclass(frozen=True)
class NominalChart:
    values: list[str]
    counts: list[list[float]]  # by value and class
    branches: list[int]  # where each value leads


@dataclass(frozen=True)
class PruningEvidence:
    """C4.5's estimates, and what pruning the node (or restoring it) does to the validation rows."""

    confidence: float
    errors_as_leaf: float
    errors_as_subtree: float
    estimate_as_leaf: float
    estimate_as_subtree: float
    is_pruned: bool
    val_rows: float
    fixed: int
    broken: int
    score: float


@dataclass(frozen=True, repr=False)
class Explanation:
    """Why a node splits as it does. As a cell's value it shows the working, with charts."""

    node: int
    rule: list[str]
    prediction: str
    classes: list[str]
    counts: list[float]
    pruning: PruningEvidence | None
    steps: list[Step]
    feature: str | None = None  # what the steps, branches and chart are about
    gain_name: str = "gain"  # or "Gini gain", if that is what the candidates were compared by
    candidates: list[CandidateRow] = field(default_factory=list)
    branches: list[Branch] = field(default_factory=list)
    gaps: list[float] = field(default_factory=list)  # class weights of the rows that are shared out
    numeric: NumericChart | None = None
    nominal: NominalChart | None = None
    hint: str | None = None

    def __repr__(self) -> str:
        return markup.explanation_text(self)

    def _repr_html_(self) -> str:
        return markup.explanation_html(self)

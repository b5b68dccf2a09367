"""What exported Python and SQL return for a row, and how each answer is found."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple, TypeAlias, cast, get_args

from nbc45.data import nearest
from nbc45.export.outline import branches
from nbc45.export.standalone import plain_labels
from nbc45.tree import Tree
from nbc45.tree.outcomes import Outcomes
from nbc45.tree.routing import heaviest_children
from nbc45.tree.rule_list import RuleList
from nbc45.tree.rules import Rule, leaf_rules

OutputKind: TypeAlias = Literal["prediction", "segment", "probability"]
Outputs: TypeAlias = Iterable[str] | Mapping[str, str]


class Case(NamedTuple):
    rule: Rule
    answer: Any
    remark: str  # on one line


@dataclass(frozen=True)
class Output:
    kind: OutputKind
    name: str
    answers: list[Any]  # by node
    #: The first case that a row meets gives its answer. None if a row may be shared among leaves.
    cases: list[Case] | None
    #: What a shared row mixes, by leaf: the votes of the classes, or the event's probability.
    scores: dict[int, dict[int, float]]


def outputs_of(model: Outcomes, outputs: Outputs, event: Any = None) -> list[Output]:
    """`outputs` lists kinds, or maps them to the names that they go by."""
    listed = [outputs] if isinstance(outputs, str) else list(outputs)
    names = dict(outputs) if isinstance(outputs, Mapping) else {kind: kind for kind in listed}
    kinds = get_args(OutputKind)
    for kind in names:
        if kind not in kinds:
            raise ValueError(f"There is no output {kind!r}{nearest(kind, kinds)}")
    if not names or len({name.lower() for name in names.values()}) < len(names):
        raise ValueError(f"outputs needs one or more of {', '.join(kinds)}, under distinct names.")
    return [_output(model, kind, name, event) for kind, name in names.items()]  # type: ignore[arg-type]


def _output(model: Outcomes, kind: OutputKind, name: str, event: Any) -> Output:
    answers: list[Any] = list(range(len(model.counts)))
    mixed = model.votes
    if kind == "prediction":
        labels = plain_labels(model)
        answers = [labels[k] for k in model.label.tolist()]
    elif kind == "probability":
        mixed = model.proba[:, [_event(model, event)]]
        answers = mixed[:, 0].tolist()
    if isinstance(model, RuleList):
        spelled = {at: tuple(c.spelled_out() for c in rule) for at, rule in model.rules.items()}
        cases = [Case(rule, answers[at], f"rule {at}") for at, rule in spelled.items()]
        return Output(kind, name, answers, cases, {})
    tree = cast(Tree, model)
    if kind == "segment" or not tree.shares_gaps[tree.inner].any():
        rules = _unshared_rules(tree).items()
        cases = [Case(rule, answers[leaf], _remark(tree, leaf)) for leaf, rule in rules]
        return Output(kind, name, answers, cases, {})
    scores = {
        leaf: {k: float(mixed[leaf, k]) for k in mixed[leaf].nonzero()[0].tolist() or [0]}
        for leaf in tree.leaves.tolist()
    }
    return Output(kind, name, answers, None, scores)


def _unshared_rules(tree: Tree) -> dict[int, Rule]:
    """The rule of each leaf that a row can reach, if like `apply` it takes the heaviest branch."""
    leading_to = branches(tree)
    for child in heaviest_children(tree)[tree.inner[tree.shares_gaps[tree.inner]]].tolist():
        leading_to[child] = replace(leading_to[child], or_missing=True)
    rules = leaf_rules(tree, leading_to).items()
    return {leaf: rule for leaf, rule in rules if all(c.among != () or c.or_missing for c in rule)}


def _remark(tree: Tree, leaf: int) -> str:
    name = tree.caption(leaf).name
    return f"leaf {leaf}, {name!r}" if name else f"leaf {leaf}"


def _event(model: Outcomes, event: Any) -> int:
    labels = model.classes.labels.tolist()
    if event is None and model.event is None and len(labels) > 1:
        raise ValueError(f"Say which class's probability to give, such as event={labels[0]!r}.")
    return (model.event or 0) if event is None else model.classes.find(event)

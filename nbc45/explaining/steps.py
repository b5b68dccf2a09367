"""A split's figures, worked out line by line as on a blackboard."""

from collections.abc import Iterable

import numpy as np

from nbc45.arrays import Floats
from nbc45.explaining.explanation import Step
from nbc45.language import tr
from nbc45.learning import Working
from nbc45.tree import EPSILON
from nbc45.tree.tree import entropy_of, gini_of

_MOST_TERMS = 50


def count(weight: float) -> str:
    """A weight of rows: whole if it is, and otherwise precise enough to check a figure with."""
    return f"{weight:.4f}".rstrip("0").rstrip(".")


def entropy_step(name: str, weights: Floats) -> Step:
    parts = [f"{part}·log₂{part}" for part in _fractions(weights)]
    return Step(name, f"−{_joined(' − ', parts)}" if parts else "0", float(entropy_of(weights)))


def split_steps(working: Working, feature: str, conditions: list[str], gini: bool) -> list[Step]:
    """From the node's entropy to the gain ratio. The results are the learner's own."""
    known, sizes = working.branches.sum(axis=0), working.branches.sum(axis=1)
    gaps, filled = working.gaps.sum(), np.flatnonzero(sizes >= EPSILON)
    weight, has_gaps = count(sizes.sum() + gaps), gaps >= EPSILON

    steps = [entropy_step(tr("Entropy"), known + working.gaps)]
    if has_gaps:
        steps.append(entropy_step(tr("Entropy where {column} is known", column=feature), known))
    for branch in filled[:_MOST_TERMS]:
        name = tr("Entropy where {condition}", condition=conditions[branch])
        steps.append(entropy_step(name, working.branches[branch]))
    average = _average(sizes, entropy_of(working.branches))
    steps.append(Step(tr("Conditional entropy"), average, working.conditional_entropy))

    def scaled(difference: str) -> str:
        return f"({count(sizes.sum())}/{weight})·({difference})" if has_gaps else difference

    gain = scaled(f"{working.known_entropy:.4f} − {working.conditional_entropy:.4f}")
    if working.charge:
        if working.n_cuts:
            name = tr("Charge for choosing among {n:,} cuts", n=working.n_cuts)
            bits = f"log₂({working.n_cuts})"
        else:
            name = tr("Charge for choosing the groups")
            bits = tr("{bits:.4f} bits", bits=working.charge * (sizes.sum() + gaps))
        steps.append(Step(name, f"{bits}/{weight}", working.charge))
        gain += f" − {working.charge:.4f}"
    steps.append(Step(tr("Gain"), gain, working.gain))
    steps.append(Step(tr("IV"), entropy_step("", np.append(sizes, gaps)).formula, working.iv))
    ratio = f"{working.gain:.4f}/{working.iv:.4f}" if working.iv else tr("0, as IV is 0")
    steps.append(Step(tr("Gain ratio"), ratio, working.gain_ratio))
    if gini:
        squares = _joined(" − ", [f"{part}²" for part in _fractions(known)])
        steps.append(Step(tr("Gini index"), f"1 − {squares}", float(gini_of(known))))
        below = _average(sizes, gini_of(working.branches))
        formula = scaled(f"{steps[-1].value:.4f} − ({below})")
        steps.append(Step(tr("Gini gain"), formula, working.gini_gain))
    return steps


def _fractions(weights: Floats) -> list[str]:
    return [f"({count(part)}/{count(weights.sum())})" for part in weights[weights >= EPSILON]]


def _average(sizes: Floats, values: Floats) -> str:
    pairs = zip(_fractions(sizes), values[sizes >= EPSILON], strict=True)
    return _joined(" + ", (f"{part}·{value:.4f}" for part, value in pairs))


def _joined(sign: str, terms: Iterable[str]) -> str:
    terms = list(terms)
    return sign.join(terms[:_MOST_TERMS] + ["…"] * (len(terms) > _MOST_TERMS))

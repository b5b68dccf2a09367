"""Why each feature's test won or lost at a node."""

import numpy as np

from nbc45.explaining.explanation import CandidateRow
from nbc45.language import paragraph, tr, trn
from nbc45.learning import Candidate, Sample, Training, Verdict, candidates, working
from nbc45.tree import EPSILON, Kind, Maker, Split, Tree
from nbc45.tree.conditions import narrowed


class Contest:
    """The features' offers at a node, beside the test that the node has."""

    def __init__(self, tree: Tree, node: int, training: Training, sample: Sample) -> None:
        self._tree, self._node, self._training, self._sample = tree, node, training, sample
        self._rules = training.rules
        self.offers = {offer.feature: offer for offer in candidates(training, sample)}
        self.winner = next((o for o in self.offers.values() if o.verdict == Verdict.CHOSEN), None)
        self.used = None if tree.is_leaf[node] else self._measured(tree.split(node))
        rivals = (o for o in self.offers.values() if o.verdict == Verdict.OUTSCORED)
        self._tied = {offer.feature for offer in rivals if self._matches_winner(offer)}
        if self.winner and self._tied:
            self._tied.add(self.winner.feature)

    def rows(self) -> list[CandidateRow]:
        """The test in use first, then the offers from best to worst, then the other features."""
        ranked, tied = [], set(self._tied)
        if self.used and not self._matches_winner(self.used):
            tied.discard(self.used.feature)  # its best test ties, but another is in use
        for feature, column in enumerate(self._tree.schema.columns):
            offer = self.offers.get(feature, Candidate(feature, Verdict.ONE_VALUE))
            chosen = self.used is not None and self.used.feature == feature
            if self.used and chosen:
                offer, verdict = self.used, self._in_use(self.used)
            elif column.ignored:
                verdict = tr("left out at fit")
            elif offer is self.winner:
                verdict = tr("best on offer: {reason}", reason=self._measure())
            else:
                verdict = self._passed_over(offer)
            row = CandidateRow(
                column.name,
                self._wording(offer.best) if offer.best else "",
                *(offer.gain, offer.iv, offer.gain_ratio),
                gini_gain=offer.merit if self._rules.gini else None,
                verdict=verdict,
                chosen=chosen,
                offered=chosen or offer.split is not None,
                tied=feature in tied and len(tied) > 1,
            )
            ranked.append(((not chosen, not row.offered, not row.test, -self._score(offer)), row))
        return [row for _, row in sorted(ranked, key=lambda pair: pair[0])]

    def origin(self) -> str | None:
        """What a reader must know of the node's test to make sense of its figures."""
        if self.used is None:
            return None
        remarks = [_ORIGINS[self._maker]()] if self._maker in _ORIGINS else []
        if self.used.gain < 0:
            remarks.append(
                tr(
                    "The gain and the ratio are below zero because C4.5 charges a test for the "
                    "choice of its cut or groups, and here this one gains less than that."
                )
            )
        return paragraph(*remarks) or None

    @property
    def _maker(self) -> Maker:
        return self._tree.made_by(self._node)

    def _measured(self, split: Split) -> Candidate:
        own = working(self._training, self._sample, split)
        merit = own.gini_gain if self._rules.gini else own.gain
        return Candidate(
            split.feature, Verdict.OUTSCORED, split, own.gain, own.iv, own.charge, merit
        )

    def _score(self, offer: Candidate) -> float:
        return offer.gain_ratio if self._rules.by_ratio else offer.merit

    def _matches_winner(self, offer: Candidate) -> bool:
        return bool(self.winner and abs(self._score(self.winner) - self._score(offer)) <= EPSILON)

    def _parts_alike(self, used: Candidate, offer: Candidate | None) -> bool:
        """A threshold may differ, and still part the rows in the same way."""
        if offer is None or offer.feature != used.feature:
            return False
        return bool(np.allclose([offer.gain, offer.iv], [used.gain, used.iv], rtol=0, atol=1e-9))

    def _in_use(self, used: Candidate) -> str:
        is_best, winner = self._parts_alike(used, self.winner), self.winner
        if is_best and self._maker == "learner":
            return tr("chosen: {reason}", reason=self._measure())
        how = {
            "learner": tr("in use, chosen before pruning or an edit above changed the rows here"),
            "hand": tr("set by hand"),
            "search": tr("chosen by the search"),
            "library": tr("chosen by scikit-learn"),
        }[self._maker]
        if is_best:
            return tr("{how}, and the best on offer", how=how)
        if winner is None or winner.best is None:
            return tr("{how}; the learner would make no split here", how=how)
        if used.feature in self._tied and self._matches_winner(used):
            return tr("{how}, and tied with the best on offer", how=how)
        if winner.feature == used.feature:
            return tr(
                "{how}; the best column, whose best test is {test}",
                how=how,
                test=self._wording(winner.best),
            )
        best = self._tree.schema.names[winner.feature]
        return tr("{how}; the learner would take {column}", how=how, column=best)

    def _measure(self) -> str:
        if self._rules.gini:
            return tr("highest Gini gain")
        if not self._rules.by_ratio:
            return tr("highest gain")
        if self._rules.textbook:
            return tr("highest gain ratio")
        return tr("highest gain ratio with a gain of at least the average")

    def _passed_over(self, offer: Candidate) -> str:
        match offer.verdict:
            case Verdict.ONE_VALUE:
                return tr("no split: at most one value here")
            case Verdict.SMALL_BRANCHES:
                return tr("no split: no two branches would have enough rows")
            case Verdict.UNDER_CHARGE:
                return tr("no split: the gain does not pay for choosing the test")
            case Verdict.UNDER_AVERAGE:
                merits = [each.merit for each in self.offers.values() if each.averaged]
                if not merits:
                    return tr("ruled out: too many values for so few rows")
                return tr("ruled out: gain below the average, {mean:.4f}", mean=np.mean(merits))
        if self.winner is None:
            return tr("no gain")
        if offer.feature in self._tied:
            return tr("tied, and the earlier column wins")
        if self._rules.gini:
            return tr("lower Gini gain")
        return tr("lower gain ratio") if self._rules.by_ratio else tr("lower gain")

    def _wording(self, split: Split) -> str:
        schema = self._tree.schema
        if split.kind in (Kind.MULTIWAY, Kind.INTERVALS):
            return trn("{n} branch", "{n} branches", split.n_branches(schema))
        n_worded = split.n_branches(schema) if split.kind == Kind.GROUPS else 1
        return " | ".join(c.edge for c in narrowed(self._tree, self._node, split)[:n_worded])


_ORIGINS = {
    "search": lambda: tr(
        "A search chose this test for the score of the whole subtree within its budget of leaves, "
        "not for its own gain. The verdicts are those of a learner that takes one step at a time."
    ),
    "library": lambda: tr(
        "scikit-learn chose this test, perhaps among only some of the columns or cuts. The figures "
        "and verdicts are nbc45's, over every column."
    ),
}

"""What a model predicts at each of its places: a tree's nodes, or the rules of a list."""

from abc import ABC, abstractmethod
from functools import cached_property
from typing import Self

import numpy as np

from nbc45.arrays import Bools, Floats, Ints
from nbc45.data import Classes, Schema
from nbc45.kernels.nodes import EPSILON, majorities


def majority_of(weights: Floats) -> Ints:
    """The winning class of each row of class weights; near-ties go to the earlier class."""
    winners = np.empty(len(weights), np.int64)
    majorities(np.require(weights, np.float64, ["C", "W"]), winners)
    return winners


class Outcomes(ABC):
    """All that follows from the training weight at each place. Place 0 has all the rows."""

    counts: Floats
    schema: Schema
    classes: Classes
    worth: Floats | None
    named_event: int | None
    class_factors: Floats | None

    @property
    @abstractmethod
    def leaves(self) -> Ints:
        """The places at which a row can end."""

    @property
    @abstractmethod
    def relabel(self) -> Ints:
        """The class that a person gave each place, or -1."""

    @property
    @abstractmethod
    def used_features(self) -> list[int]:
        """The columns that the model tests."""

    @property
    @abstractmethod
    def _speaker(self) -> Ints:
        """The place whose counts answer for each place."""

    @abstractmethod
    def with_schema(self, schema: Schema) -> Self:
        """The same model, on columns that may have other names."""

    @cached_property
    def weight(self) -> Floats:
        return np.asarray(np.einsum("nk->n", self.counts))

    @cached_property
    def rows(self) -> Floats:
        """`counts` without any class weights: the training rows themselves."""
        if self.class_factors is None:
            return self.counts
        return self.counts / np.where(self.class_factors > 0, self.class_factors, 1.0)

    @property
    def event(self) -> int | None:
        """The class whose rate is of interest: the one named, or else the rarer of two."""
        if self.named_event is None and self.counts.shape[1] == 2:
            return int(self.rows[0, 1] <= self.rows[0, 0])
        return self.named_event

    @cached_property
    def is_empty(self) -> Bools:
        return self.weight < EPSILON

    @cached_property
    def proba(self) -> Floats:
        """The class probabilities of a row that ends at each place."""
        proba = self.counts.take(self._speaker, axis=0)
        proba /= self.weight[self._speaker, None]
        relabelled = np.flatnonzero(self.relabel >= 0)
        proba[relabelled] = 0.0
        proba[relabelled, self.relabel[relabelled]] = 1.0
        return proba

    @property
    def is_relabelled(self) -> Bools:
        return self.relabel >= 0

    @cached_property
    def votes(self) -> Floats:
        """The expected worth of each class at each place. Like `proba`, it mixes over leaves."""
        if self.worth is None:
            return self.proba
        votes, given = self.proba @ self.worth, np.flatnonzero(self.is_relabelled)
        votes[given, self.relabel[given]] = votes[given].max(axis=1) + 2 * EPSILON
        return np.asarray(votes)

    @cached_property
    def label(self) -> Ints:
        """The class that each place predicts, as a position in `classes.labels`."""
        return majority_of(self.votes)

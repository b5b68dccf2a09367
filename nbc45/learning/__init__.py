"""Grow and prune trees, and explain their splits."""

from nbc45.kernels.figures import GrowthRules
from nbc45.kernels.growing.layout import Verdict
from nbc45.learning.candidates import Candidate, candidates
from nbc45.learning.samples import sample_at
from nbc45.learning.subtrees import grow, recounted
from nbc45.learning.training import Sample, Training
from nbc45.learning.working import Working, cut_curve, working

__all__ = [
    "Candidate",
    "GrowthRules",
    "Sample",
    "Training",
    "Verdict",
    "Working",
    "candidates",
    "cut_curve",
    "grow",
    "recounted",
    "sample_at",
    "working",
]

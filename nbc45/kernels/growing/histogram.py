"""A node's class weights, in all and by the codes of the counted columns."""

import numpy as np

from nbc45.arrays import Floats, Ints
from nbc45.kernels.growing.blocks import cleared_lanes, sum_lanes
from nbc45.kernels.growing.layout import Data, Task, Work
from nbc45.kernels.jit import helper, loop, unsigned
from nbc45.kernels.logarithm import N_WHOLE
from nbc45.kernels.nodes import total

TILE_WORDS, TILE_ROWS = 8, 128


@helper
def tally_node(task: Task, data: Data, work: Work) -> bool:
    """Fill in `work.counts` and all of `weight_of`. Returns whether all weights are 1."""
    weight_of, unit, whole = work.scan.weight_of, True, True
    for i in range(len(task.rows)):
        weight_of[unsigned(task.rows[i])] = task.weights[i]
    for i in range(len(task.rows)):
        unit &= task.weights[i] == 1.0
        whole &= task.weights[i] == np.floor(task.weights[i])
    histogram, lanes = weight_of[len(data.y) :], work.scan.lanes
    n_lanes, n_bins = cleared_lanes(len(task.rows), work.scan), len(histogram) // len(work.counts)
    _fill(task.rows, task.weights, data.y, data.bins, work.tile, histogram, n_bins, lanes, n_lanes)
    sum_lanes(n_lanes, lanes, work.counts)
    work.scan.whole[0] = whole and total(work.counts) < N_WHOLE
    return unit


@loop
def _fill(
    rows: Ints,
    weights: Floats,
    y: Ints,
    bins: Ints,
    tile: Ints,
    histogram: Floats,
    n_bins: int,
    lanes: Floats,
    n_lanes: int,
) -> None:
    """The rows lie scattered. Reads of them overlap only in a loop that does nothing else."""
    for i in range(len(histogram)):
        histogram[i] = 0.0
    labels = tile[TILE_WORDS]
    for start in range(0, len(rows), TILE_ROWS):
        own, weighing = rows[start : start + TILE_ROWS], weights[start : start + TILE_ROWS]
        for i in range(len(own)):
            labels[i] = y[unsigned(own[i])]
        for i in range(len(own)):
            lanes[unsigned(labels[i] * n_lanes + (i & (n_lanes - 1)))] += weighing[i]
        for first in range(0, bins.shape[1], TILE_WORDS):
            n_words = min(TILE_WORDS, bins.shape[1] - first)
            for word in range(n_words):
                for i in range(len(own)):
                    tile[word, i] = bins[unsigned(own[i]), unsigned(first + word)]
            for i in range(len(own)):
                of_class, weight = labels[i] * n_bins, weighing[i]
                for word in range(n_words):
                    four = tile[word, i]
                    a = unsigned(of_class + (four & 0xFFFF))
                    b = unsigned(of_class + (four >> 16 & 0xFFFF))
                    c = unsigned(of_class + (four >> 32 & 0xFFFF))
                    d = unsigned(of_class + (four >> 48 & 0xFFFF))
                    in_a, in_b, in_c, in_d = histogram[a], histogram[b], histogram[c], histogram[d]
                    histogram[a], histogram[b] = in_a + weight, in_b + weight
                    histogram[c], histogram[d] = in_c + weight, in_d + weight

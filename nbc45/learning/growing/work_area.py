"""Allocate the memory that the growing kernel works in."""

from typing import Any

import numpy as np

from nbc45.arrays import Floats
from nbc45.kernels.branching import CHUNK, table_lines
from nbc45.kernels.growing.blocks import MOST_LANES, most_blocks, most_steps
from nbc45.kernels.growing.entries import entry_of
from nbc45.kernels.growing.histogram import TILE_ROWS, TILE_WORDS
from nbc45.kernels.growing.layout import MAX_GROUPS, OFFER, STEP, Data, Merging, Scan, Work


def work_area(data: Data, n_classes: int, widest: int, lookup: Floats) -> Work:
    """For one thread, and tests of up to `widest` branches."""
    n_rows, n_codes = len(data.y), data.features["n_codes"]
    n_bins = int(n_codes.sum()) + np.count_nonzero(n_codes) + 1  # the last is for padding
    n_made_up = n_classes * (int(n_codes.max(initial=0)) + 1) + 1
    n_entries = max(n_rows, n_made_up) + n_classes
    n_blocks, n_steps = most_blocks(n_entries), most_steps(n_entries, n_classes)
    scan = Scan(
        weight_of=np.empty(n_rows + n_bins * n_classes),
        known=np.empty(n_classes),
        lanes=np.empty(MOST_LANES * n_classes),
        left=np.empty(n_classes),
        left_terms=np.empty(n_classes),
        right_terms=np.empty(n_classes),
        prefix=np.zeros((n_blocks, n_classes)),
        ends=np.zeros(n_blocks, np.int64),
        tails=np.empty(n_blocks, np.int64),
        bounds=np.empty(n_blocks),
        steps=np.empty(n_steps, STEP),
        terms=np.empty(max(4 * n_steps, 2 * n_blocks * (n_classes + 1))),
        whole=np.empty(1, bool),
    )
    codes, labels = np.divmod(np.arange(n_made_up), n_classes)
    entries_of: Any = entry_of  # as plain Python it takes arrays too
    is_sparse = len(data.cells.row_starts) > 0
    return Work(
        scan,
        counts=np.empty(n_classes),
        cell_entries=entries_of(codes, labels, n_rows + labels * n_bins + codes),
        made_up=np.empty(n_made_up + is_sparse * n_rows, np.int64),
        offers=np.zeros(len(data.features), OFFER),
        lookup=lookup.copy(),
        merging=_merging(n_classes, widest),
        tile=np.empty((TILE_WORDS + 1, TILE_ROWS), np.int64),
        side=np.empty(n_rows, np.uint8),
        table=np.empty((table_lines(widest), n_classes)),
        places=np.empty(widest + 1, np.int64),
        chunk=np.empty((2, CHUNK)),
    )


def _merging(n_classes: int, n_values: int) -> Merging:
    return Merging(
        pool_of_mix=np.empty(MAX_GROUPS, np.int64),
        pool_of_value=np.empty(n_values, np.int64),
        counts=np.empty((MAX_GROUPS, n_classes)),
        weights=np.empty(MAX_GROUPS),
        impurities=np.empty(MAX_GROUPS),
        losses=np.empty((MAX_GROUPS, MAX_GROUPS)),
        first_pools=np.empty(MAX_GROUPS, np.int64),
        group_of_pool=np.empty(MAX_GROUPS, np.int64),
        branch_of_pool=np.empty(MAX_GROUPS, np.int64),
        branch_weights=np.empty(MAX_GROUPS),
        terms=np.empty(MAX_GROUPS**2 // 2 * (n_classes + 1)),
    )

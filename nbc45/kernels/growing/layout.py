"""The records and work areas that the growing kernels share."""

from enum import IntEnum
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from nbc45.arrays import Bools, Floats, Ints
from nbc45.kernels.descent import Cells
from nbc45.kernels.nodes import Nodes

MAX_GROUPS = 32  # more categories than this are pooled by class mix before they are merged

#: A column is *counted*, in a histogram, if it has few values; else it is *listed*,
#: as sorted entries that every split partitions.
FEATURE = np.dtype(
    [
        ("origin", "f8"),  # counted: the value of code 0
        ("column", "i8"),
        ("slot", "i8"),  # counted: the bin of code 0; listed: position among the listed
        ("n_codes", "i8"),  # counted: codes in use, and so the code of a gap; listed: 0
        ("n_values", "i8"),  # categories or intervals to branch on; 0 to cut in two
        ("zero_rank", "i8"),  # sparse: the rank of the rows without an entry; dense: -1
        ("lookup_at", "i8"),  # where its bin edges or groups start in the work area's `lookup`
        ("binned", "?"),
        ("averaged", "?"),  # takes part in the average gain
    ],
    align=True,
)

#: The best split that one feature has at one node.
OFFER = np.dtype(
    [
        ("gain", "f8"),  # in the criterion's impurity, after the charge
        ("iv", "f8"),
        ("charge", "f8"),  # bits, over all rows
        ("threshold", "f8"),
        ("n_branches", "i8"),
        ("below", "i8"),  # the entries on either side of a cut
        ("above", "i8"),
        ("kind", "i1"),
        ("verdict", "i1"),
        ("gap_branch", "?"),
    ],
    align=True,
)

#: A change in one class's weight left of the cut, and the cut that follows it (0 for none).
STEP = np.dtype([("left", "f8"), ("label", "i4"), ("cut", "i4")], align=True)
Record: TypeAlias = Any


class Verdict(IntEnum):
    """What became of a feature at a node. From OUTSCORED on, it offered a split."""

    ONE_VALUE = 0
    SMALL_BRANCHES = 1
    UNDER_CHARGE = 2
    OUTSCORED = 3
    UNDER_AVERAGE = 4
    CHOSEN = 5


ONE_VALUE, SMALL_BRANCHES, UNDER_CHARGE, OUTSCORED, UNDER_AVERAGE, CHOSEN = map(int, Verdict)


class Data(NamedTuple):
    """What stays the same while a tree grows."""

    cells: Cells
    y: Ints
    features: NDArray[np.void]
    #: By row and counted column, its code plus the column's slot: four columns to a word.
    bins: Ints
    row_entries: Ints  # how many entries each row has


class Task(NamedTuple):
    """Sibling nodes that are still to grow, and their rows. One sibling alone is examined."""

    nodes: Ints  # their tickets, see `Log`
    shares: Floats  # the part of each gap row that goes to each
    depth: int
    rows: Ints
    weights: Floats
    branches: Ints  # for each row, a position in `nodes`, SHARED or CLOSED
    entries: Ints
    spans: Ints  # start and end of each listed slot's entries


class Log(NamedTuple):
    """What one call of the grower decided. A child's ticket is `first_ticket` plus its row."""

    first_ticket: int
    tickets: Ints  # the node that got each test
    tests: Nodes
    counts: Floats  # class weights of the children
    lookup: Floats
    used: Ints  # tests, children and lookup filled so far


class Scan(NamedTuple):
    """Work area for one feature at one node."""

    weight_of: Floats  # by row, then by histogram cell or sparse zero, as if those were rows
    known: Floats  # class weights of the rows with a value
    lanes: Floats  # copies of a tally by class, see `n_lanes`
    left: Floats
    left_terms: Floats
    right_terms: Floats
    prefix: Floats  # class weights before each block's end
    ends: Ints
    tails: Ints  # where the long run of one value that ends a block starts; else the block's end
    bounds: Floats
    steps: NDArray[np.void]
    terms: Floats  # weights on their way through `xlogx_each`
    whole: Bools  # one flag: every sum of the node's weights is in the table of `xlogx_each`


class Merging(NamedTuple):
    """Work area for grouping categories. They start in pools, which merge into groups."""

    pool_of_mix: Ints
    pool_of_value: Ints  # for the values at the node, in order
    counts: Floats  # by pool and class; a group's are kept in its first pool, like the next three
    weights: Floats
    impurities: Floats
    losses: Floats  # of merging each pair
    first_pools: Ints  # of the groups that are left
    group_of_pool: Ints
    branch_of_pool: Ints  # the same, at the best stage
    branch_weights: Floats
    terms: Floats


class Work(NamedTuple):
    """Work area for one thread."""

    scan: Scan
    counts: Floats  # class weights of the node
    cell_entries: Ints  # an entry for each cell of a histogram that starts at bin 0
    made_up: Ints  # entries for a counted or sparse column
    offers: NDArray[np.void]
    lookup: Floats
    merging: Merging
    tile: Ints  # some words of `Data.bins` for some rows, and last their classes
    side: NDArray[np.uint8]  # by row: the halves of a task that it goes to
    table: Floats  # class weights by branch
    places: Ints  # of each branch among the open ones
    chunk: Floats

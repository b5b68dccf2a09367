"""Sets of rows, 64 to a word."""

from typing import Any, TypeAlias

import numba
import numpy as np
from numba.extending import lower_builtin, type_callable
from numpy.typing import NDArray

from nbc45.arrays import Bools

Words: TypeAlias = NDArray[np.uint64]


def packed(are_in: Bools) -> Words:
    eights = np.zeros(8 * -(-len(are_in) // 64), np.uint8)
    eights[: -(-len(are_in) // 8)] = np.packbits(are_in, bitorder="little")
    return eights.view("<u8")


def lowest_bit(word: Any) -> int:
    """The place of the lowest bit that is set. Compiled, it is one instruction."""
    return (int(word) & -int(word)).bit_length() - 1


type_callable(lowest_bit)(lambda context: lambda word: numba.int64)
lower_builtin(lowest_bit, numba.uint64)(
    lambda context, builder, signature, values: builder.cttz(values[0], numba.core.cgutils.true_bit)
)

"""x·log2(x), which is most of the cost of scoring a split."""

import math

import numpy as np

from nbc45.arrays import Floats
from nbc45.kernels.jit import helper, loop, unsigned
from nbc45.kernels.nodes import EPSILON

N_WHOLE = 4096
_WHOLE = np.arange(N_WHOLE) * np.log2(np.maximum(np.arange(N_WHOLE), 1))
_ROOT_HALF = int(np.float64(math.sqrt(0.5)).view(np.int64))
_SERIES = tuple(2 / math.log(2) / power for power in range(17, 0, -2))


@helper
def xlogx(x: float) -> float:
    whole = int(x)
    if whole == x and 0 <= whole < N_WHOLE:
        return float(_WHOLE[unsigned(whole)])
    return x * math.log2(x) if x >= EPSILON else 0.0


@loop
def xlogx_each(values: Floats, whole: bool) -> None:
    """`xlogx` in place, four times as fast: with no call and no branch, the loop is vectorised.

    x is 2^e·m with m near 1, and ln(m) is 2·atanh((m - 1)/(m + 1)). Nine terms of that series
    leave only rounding error. `whole` promises whole numbers below N_WHOLE.
    """
    if whole:
        for i in range(len(values)):
            values[i] = _WHOLE[unsigned(int(values[i]))]
        return
    for i in range(len(values)):
        x = values[i]
        bits = np.float64(abs(x)).view(np.int64)
        exponent = (bits - _ROOT_HALF) >> 52
        m = np.int64(bits - (exponent << 52)).view(np.float64)
        s, series = (m - 1) / (m + 1), 0.0
        for coefficient in _SERIES:
            series = series * (s * s) + coefficient
        values[i] = x * (np.int32(exponent) + s * series) if x >= EPSILON else 0.0

"""Names for the array types that every floor uses."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.integer[Any]]
Bools: TypeAlias = NDArray[np.bool_]

#: Encoded rows: a 2-D float64 array of any layout, or a canonical SciPy CSR array.
#: A gap is NaN, and a category is its position among the column's categories.
Matrix: TypeAlias = Any

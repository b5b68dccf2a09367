"""95% intervals."""

import math

Z = 1.959963984540054  # the normal quantile


def wilson(share: float, n: float) -> tuple[float, float]:
    """Wilson's interval for a share of `n` rows."""
    centre = (n * share + Z**2 / 2) / (n + Z**2)
    reach = Z * math.sqrt(n * share * (1 - share) + Z**2 / 4) / (n + Z**2)
    return min(max(centre - reach, 0.0), share), max(min(centre + reach, 1.0), share)

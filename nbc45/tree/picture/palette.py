"""The colour of each class."""

from functools import lru_cache

# Okabe and Ito's colours for colour-blind readers, then five of Paul Tol's "muted" scheme.
_HUES = (
    "#0072b2",
    "#e69f00",
    "#009e73",
    "#cc79a7",
    "#56b4e9",
    "#d55e00",
    "#f0e442",
    "#882255",
    "#999933",
    "#332288",
    "#44aa99",
    "#aa4499",
)


def class_colour(k: int) -> str:
    """The colour of the class at position `k`. Past twelve, the hues return lighter."""
    lap, hue = divmod(k, len(_HUES))
    return tint(_HUES[hue], (1.0, 0.45, 0.7)[lap % 3])


@lru_cache(maxsize=1024)
def tint(colour: str, strength: float) -> str:
    """A colour mixed with white; a strength of 1 leaves it as it is."""
    channels = (round(255 - (255 - channel) * strength) for channel in bytes.fromhex(colour[1:]))
    return f"#{bytes(channels).hex()}"

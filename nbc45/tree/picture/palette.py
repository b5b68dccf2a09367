"""The colour of each class."""

from functools import lru_cache

# The first six are Okabe and Ito's, for colour-blind readers. All show on white and on near-black.
_HUES = (
    "#0072b2",
    "#e69f00",
    "#009e73",
    "#cc79a7",
    "#56b4e9",
    "#d55e00",
    "#8a6fe8",
    "#cdbf1b",
    "#c8325f",
    "#5fcfb8",
    "#9c6b3f",
    "#7f8f22",
    "#b04bc4",
    "#7c8da3",
)


def class_colour(k: int) -> str:
    """The colour of the class at position `k`. Past fourteen, the hues return lighter."""
    lap, hue = divmod(k, len(_HUES))
    return tint(_HUES[hue], (1.0, 0.45, 0.7)[lap % 3])


@lru_cache(maxsize=1024)
def tint(colour: str, strength: float) -> str:
    """A colour mixed with white; a strength of 1 leaves it as it is."""
    channels = (round(255 - (255 - channel) * strength) for channel in bytes.fromhex(colour[1:]))
    return f"#{bytes(channels).hex()}"

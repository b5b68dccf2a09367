"""A tree as an SVG figure, drawn with no outside program."""

from nbc45.tree.picture.drawing import picture

__all__ = ["picture"]

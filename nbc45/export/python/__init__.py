"""A tree as Python source."""

from nbc45.export.python.module import export_python

__all__ = ["export_python"]

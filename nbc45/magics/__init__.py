"""The IPython magics: they parse a line and call the API."""

from nbc45.magics.commands import TreeMagics

__all__ = ["TreeMagics"]

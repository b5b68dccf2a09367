"""Simplify trees to a short list of rules."""

from nbc45.learning.rules.simplifying import simplified

__all__ = ["simplified"]

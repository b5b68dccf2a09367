"""Simplify trees to a short list of rules."""

from nbc45.learning.rules.simplifying import learn_rules, simplified

__all__ = ["learn_rules", "simplified"]

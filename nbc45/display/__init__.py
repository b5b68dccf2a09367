"""Explanations laid out for reading: as sections, which become text, HTML or the inspector."""

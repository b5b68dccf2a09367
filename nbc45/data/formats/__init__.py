"""Readers for the file formats of Weka and C4.5."""

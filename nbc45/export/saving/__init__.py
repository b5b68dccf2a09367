"""A fitted model as a JSON file."""

from nbc45.export.saving.model_file import load, save, to_json

__all__ = ["load", "save", "to_json"]

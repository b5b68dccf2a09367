"""The explorer: an `Editor` with a face. Its front end is in `src/`, bundled into `static/`."""

from nbc45.widget.explorer import TreeExplorer, explore

__all__ = ["TreeExplorer", "explore"]

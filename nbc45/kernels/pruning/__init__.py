"""Error-based pruning."""

"""The pruners. Each takes a tree and returns a smaller one with the same node ids."""

"""The leaves as segments: their sizes and event rates, in the rows at hand and in later ones."""

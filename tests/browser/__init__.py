"""A package, so that its browser and its server stop when its tests are over."""

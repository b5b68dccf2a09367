"""The grower: what each feature offers at a node, and the division of its rows."""

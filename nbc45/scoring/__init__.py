"""How good a tree is: metrics, the decision rule, exact previews of prunes, and the sizes."""

"""C4.5 decision trees that you can see into and shape by hand, inside Jupyter."""

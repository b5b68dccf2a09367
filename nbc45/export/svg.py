"""A tree as a figure."""

from typing import Any

from nbc45.data.files import FilePath
from nbc45.estimators.fitted import Fitted
from nbc45.export.writing import write_export
from nbc45.tree.picture import picture


class Svg(str):
    """SVG text that a notebook shows as a picture."""

    def _repr_svg_(self) -> str:
        return str(self)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text("<SVG of a decision tree>")


def export_svg(model: Any, path: FilePath | None = None, *, max_nodes: int | None = None) -> Svg:
    """Draw a fitted tree as SVG, with no need for Graphviz.

    Parameters
    ----------
    model : fitted tree, or a Pipeline that ends in one
    path : str or path, optional
        A file to write the figure to.
    max_nodes : int, optional
        Draw at most this many boxes. The subtrees with the fewest rows are folded, and marked so.

    Returns
    -------
    str
        The SVG text. As a cell's last value it shows as the picture.
    """
    figure = Svg(picture(Fitted.of(model).tree, max_nodes))
    if path is not None:
        write_export(path, figure)
    return figure

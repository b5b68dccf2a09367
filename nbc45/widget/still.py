"""The picture that a notebook keeps for readers with no kernel."""

import base64

from nbc45.editing import Editor
from nbc45.tree.picture import picture

_CELL_WIDTH = 950


def still(editor: Editor) -> dict[str, str]:
    """A MIME bundle. JupyterLab refuses SVG in an untrusted notebook, but shows it in an `img`.

    A live explorer hides the image by its class; see src/frame/Frame.tsx.
    """
    svg = picture(editor.tree, max_width=_CELL_WIDTH)
    source = f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"
    name = f"nbc45-still-{editor.fingerprint}"
    return {
        "text/html": f'<img class="{name}" alt="Decision tree" src="{source}">',
        "image/svg+xml": svg,
        "text/plain": "<picture of the tree>",
    }

"""The picture that a notebook keeps for readers with no kernel."""

import base64
from html import escape

from nbc45.display.summary import summary
from nbc45.editing import Editor
from nbc45.explaining.headline import headline
from nbc45.language import tr
from nbc45.tree.picture import picture

_CELL_WIDTH = 950
#: The widget stands just before the picture. Unless it has come to life, it shows only an error.
_HIDE_DEAD_WIDGET = (
    "<style>.jp-OutputArea-child:has(.jupyter-widgets):not(:has(.nbc45))"
    ":has(+ .jp-OutputArea-child .nbc45-still) { display: none }</style>"
)


def still(editor: Editor, run: str) -> dict[str, str]:
    """A MIME bundle. JupyterLab refuses SVG in an untrusted notebook, but shows it in an `img`.

    A live explorer hides the picture by its class; see src/frame/Frame.tsx.
    """
    svg, line = picture(editor.tree, max_width=_CELL_WIDTH), summary(headline(editor))
    source = f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"
    image = f'<img alt="{escape(tr("Decision tree"))}" src="{source}">'
    return {
        "text/html": (
            f'<div class="nbc45-still nbc45-still-{run}">{_HIDE_DEAD_WIDGET}'
            f"<p>{escape(line)}</p>{image}</div>"
        ),
        "image/svg+xml": svg,
        "text/plain": f"<TreeExplorer: {line}>",
    }

"""Run at the start of a tutorial's kernel, to hush the notices that depend on the machine's speed.

A cold cache or a busy machine would otherwise add lines that the stored outputs do not have.
"""


def hush():
    import logging
    import math
    from unittest.mock import patch

    patch("nbc45.progress.PATIENCE", math.inf).start()
    logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)


def speak():
    """There is no browser to say what its reader speaks."""
    import os

    from nbc45 import TreeExplorer

    TreeExplorer.preferred_language = os.environ.get("READER_LANGUAGE", "en")


hush()
speak()
del hush, speak

"""Run at the start of a tutorial's kernel, to hush the notices that depend on the machine's speed.

A cold cache or a busy machine would otherwise add lines that the stored outputs do not have.
"""


def hush():
    import logging
    import math

    from nbc45 import progress
    from nbc45.kernels import jit

    progress.PATIENCE = math.inf
    jit._Notice.said = True
    logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)


hush()
del hush

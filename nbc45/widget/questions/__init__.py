"""What the front end can ask. A question is a function of an editor that changes nothing.

Its annotations are the message: they check the arguments, and give the front end its types.
"""

from collections.abc import Callable
from typing import Any

from nbc45.editing.edits.resizing import sizes
from nbc45.explaining import proposals
from nbc45.explaining.advice import advice, relabelling
from nbc45.explaining.best_sizes import best_sizes
from nbc45.explaining.finding import find
from nbc45.widget.questions import (
    exports,
    inspection,
    plane,
    player,
    row_lists,
    rule_panel,
    segment_panels,
    shapes,
)

QUESTIONS: dict[str, Callable[..., Any]] = {
    "advice": advice,
    "best_sizes": best_sizes,
    "can_carry": shapes.can_carry,
    "columns": inspection.columns,
    "confusion": inspection.confusion,
    "explain": inspection.explain,
    "export": exports.file,
    "export_offer": exports.offer,
    "find": find,
    "inputs": row_lists.inputs,
    "locate_row": row_lists.locate_row,
    "next_mistake": row_lists.next_mistake,
    "periods": segment_panels.periods,
    "program": exports.program,
    "proposal": proposals.proposal,
    "regions": plane.regions,
    "relabelling": relabelling,
    "rows": row_lists.rows,
    "rules": rule_panel.rules,
    "segments": segment_panels.segments,
    "shape": shapes.shape,
    "sizes": sizes,
    "step": player.step,
    "suggest_bands": proposals.suggested_texts,
    "stability": segment_panels.stability,
    "trace": row_lists.trace,
}

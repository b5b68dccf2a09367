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
from nbc45.widget.questions import carrying, exports, plane, player, rows, rules, segments, tree

QUESTIONS: dict[str, Callable[..., Any]] = {
    "advice": advice,
    "best_sizes": best_sizes,
    "can_carry": carrying.can_carry,
    "columns": tree.columns,
    "confusion": tree.confusion,
    "explain": tree.explain,
    "export": exports.file,
    "export_offer": exports.offer,
    "find": find,
    "inputs": rows.inputs,
    "locate_row": rows.locate_row,
    "next_mistake": rows.next_mistake,
    "periods": segments.periods,
    "program": exports.program,
    "proposal": proposals.proposal,
    "regions": plane.regions,
    "relabelling": relabelling,
    "rows": rows.rows,
    "rules": rules.rules,
    "segments": segments.segments,
    "shape": carrying.shape,
    "sizes": sizes,
    "step": player.step,
    "suggest_bands": proposals.suggested_texts,
    "stability": segments.stability,
    "trace": rows.trace,
}

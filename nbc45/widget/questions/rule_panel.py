"""The question of the Rules panel."""

from msgspec import Struct

from nbc45.display.rule_sheet import sections
from nbc45.display.sections import Section
from nbc45.editing import Editor
from nbc45.explaining import simplification


class RuleSheet(Struct):
    scores: Section
    rules: Section


def rules(editor: Editor) -> RuleSheet:
    return RuleSheet(*sections(simplification.rules(editor)))

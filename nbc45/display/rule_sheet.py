"""The simplified rules beside their tree, laid out."""

from nbc45.display.sections import Section, page
from nbc45.display.segments import count, percent
from nbc45.display.summary import score_text
from nbc45.explaining.simplification import Contender, SimplifiedRules
from nbc45.language import Spoken, tr
from nbc45.tree.rule_table import how_to_read


class ShownRules(Spoken, SimplifiedRules):
    """`SimplifiedRules` that read as text, and as a cell's value show tables."""

    def __repr__(self) -> str:
        return "\n\n".join(section.text() for section in sections(self))

    def _repr_html_(self) -> str:
        return page(section.html() for section in sections(self))


def sections(found: SimplifiedRules) -> tuple[Section, Section]:
    """The two scores, and the list."""

    def line(name: str, side: Contender) -> list[str]:
        score, low, high = (
            score_text(x, found.is_share) for x in (side.score, side.low, side.high)
        )
        return [name, count(side.n_rules), count(side.n_conditions), score, f"{low}–{high}"]

    scores = Section(
        head=["", tr("rules"), tr("conditions"), found.score_name, tr("95% interval")],
        rows=[line(tr("Simplified"), found.simplified), line(tr("Tree"), found.tree)],
        remarks=found.remarks,
    )
    listed = Section(
        head=[
            *("", tr("rule"), tr("class"), tr("support"), tr("confidence"), tr("lift")),
            *(tr("validation support"), tr("validation confidence")),
        ],
        rows=[
            [
                *(str(number), rule["rule"], str(rule["prediction"]), count(rule["support"])),
                *(percent(rule["confidence"]), f"{rule['lift']:.2f}"),
                *(count(rule["val_support"]), percent(rule["val_confidence"])),
            ]
            for number, rule in found.table.to_dict("index").items()
        ],
        remarks=[
            how_to_read(),
            tr("Support is the rows that a rule decides; confidence is the share it gets right."),
        ],
    )
    return scores, listed

"""The size slider."""

import copy
from functools import lru_cache
from typing import Annotated, ClassVar

from msgspec import Meta

from nbc45.editing.draft import Draft
from nbc45.editing.edit import Edit, as_count
from nbc45.editing.editor import Editor
from nbc45.editing.learner import Learner
from nbc45.scoring.labels import LabelMetric
from nbc45.scoring.ladder import Ladder, Sizes
from nbc45.scoring.metrics import metric_for


class Resize(Edit, frozen=True, tag="resize"):
    slides: ClassVar[bool] = True
    leaves: Annotated[int, Meta(ge=1)]
    for_rates: bool = False  # the score was one of probabilities, which ranks tests otherwise

    def apply(self, draft: Draft, learner: Learner) -> Draft:
        return draft.pruned_as(_ladder(draft, self.for_rates).tree_of(self.leaves))

    def arguments(self) -> list[str]:
        return [str(self.leaves)]


@lru_cache(maxsize=1)  # for a drag of the slider
def _ladder(draft: Draft, for_rates: bool) -> Ladder:
    tree = draft.tree()
    return Ladder(tree, metric_for("log_loss" if for_rates else "accuracy", tree.classes))


def sizes(editor: Editor) -> Sizes:
    """Return the sizes that `resize` offers, their scores, and the size to suggest.

    Tests are pruned in the order of their training evidence, weakest first. The suggestion is
    a small tree whose validation score is close to the best.
    """
    return copy.deepcopy(editor.sizes_of(Resize.start_on(editor.draft)))


def resize(editor: Editor, leaves: int | None = None) -> None:
    """Move the size slider. Moves in a row start from the same tree, and are one step.

    Parameters
    ----------
    leaves : int, optional
        The most leaves to keep. By default, the number that `sizes` suggests.
    """
    leaves = sizes(editor).suggested if leaves is None else as_count("leaves", leaves)
    editor.make(Resize(leaves, not isinstance(editor.evidence.metric, LabelMetric)))

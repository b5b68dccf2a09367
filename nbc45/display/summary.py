"""An edited tree in one line."""

from nbc45.editing.notices import spoken
from nbc45.explaining.headline import Headline
from nbc45.language import trn


def summary(headline: Headline) -> str:
    """Such as "8 leaves, validation accuracy 74.5%"."""
    return trn(
        "{n} leaf, {kind} {metric} {score}",
        "{n} leaves, {kind} {metric} {score}",
        headline.leaves,
        kind=spoken(headline.rows_name),
        metric=headline.metric,
        score=score_text(headline.score, headline.is_share),
    )


def score_text(score: float, is_share: bool) -> str:
    return f"{score:.1%}" if is_share else f"{score:.3f}"

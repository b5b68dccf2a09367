"""Charts as HTML that needs no script."""

from collections.abc import Iterable
from html import escape

from nbc45.display.sections import table
from nbc45.explaining.explanation import NominalChart, NumericChart
from nbc45.explaining.steps import count
from nbc45.language import tr
from nbc45.tree.picture.palette import class_colour

_MOST_VALUES = 100
_WIDTH, _HEIGHT = 480, 90


def bar(weights: Iterable[float], full: float) -> str:
    return "".join(
        f'<span style="display:inline-block;height:10px;width:{240 * weight / full:.1f}px;'
        f'background-color:{class_colour(k)}"></span>'
        for k, weight in enumerate(weights)
        if weight
    )


def value_bars(chart: NominalChart, feature: str) -> str:
    filled = [pair for pair in zip(chart.values, chart.counts, strict=True) if any(pair[1])]
    widest = max((sum(counts) for _, counts in filled), default=1.0)
    bars = ([escape(v), count(sum(c)), bar(c, widest)] for v, c in filled[:_MOST_VALUES])
    return table([feature, tr("rows"), tr("classes")], bars)


def histogram(chart: NumericChart) -> str:
    """The classes by value, and under them the gain at each cut."""

    def label(text: str, at: float, y: float, anchor: str = "start") -> str:
        return f'<text x="{at:.1f}" y="{y}" text-anchor="{anchor}">{escape(text)}</text>'

    shapes, top, floor = [], 18, 2 * _HEIGHT + 40
    width = _WIDTH / len(chart.counts)
    for at, counts in enumerate(chart.counts):
        y, full = float(top + _HEIGHT), max(chart.ceiling, sum(counts))
        for k, weight in enumerate(counts):
            y -= (height := _HEIGHT * weight / full)
            shapes += [
                f'<rect x="{at * width:.1f}" y="{y:.1f}" width="{width - 1:.1f}" '
                f'height="{height:.1f}" fill="{class_colour(k)}"/>'
            ] * (weight > 0)
    shapes.append(label(chart.edge_texts[0], 0, top + _HEIGHT + 14))
    shapes.append(label(chart.edge_texts[-1], _WIDTH, top + _HEIGHT + 14, "end"))
    if chart.gains:
        least, most = min(*chart.gains, 0.0), max(chart.gains)
        scale = (_HEIGHT - 10) / (most - least or 1.0)
        pairs = zip(chart.cut_places, chart.gains, strict=True)
        points = " ".join(f"{_WIDTH * x:.1f},{floor - (g - least) * scale:.1f}" for x, g in pairs)
        shapes.append(f'<polyline points="{points}" fill="none" stroke="currentColor"/>')
        shapes.append(label(tr("gain at each cut, up to {most:.4f}", most=most), 0, floor + 16))
    for place, text in zip(chart.threshold_places, chart.threshold_texts, strict=True):
        line = f"M{_WIDTH * place:.1f} {top}V{floor}"
        shapes.append(f'<path d="{line}" stroke="currentColor" stroke-dasharray="3 3"/>')
        shapes.append(label(f"<= {text}", _WIDTH * place, 12, "end" if place > 0.5 else "start"))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" '
        f'aria-label="{escape(tr("Classes and gain by value"))}" width="{_WIDTH}" '
        f'height="{floor + 22}" font-size="12" fill="currentColor">{"".join(shapes)}</svg>'
    )

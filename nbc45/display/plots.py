"""Line plots as SVG that needs no script, and takes its ink from the page."""

import math
from collections.abc import Sequence
from html import escape
from typing import NamedTuple

import numpy as np

from nbc45.arrays import Floats

_WIDTH, _HEIGHT = 330, 250
_LEFT, _RIGHT, _TOP, _BOTTOM = 46, 312, 28, 210


class Series(NamedTuple):
    """Points with `x` from 0 to 1. A NaN breaks the line."""

    x: Floats
    y: Floats
    colour: str
    dashes: str = "none"
    ringed: Sequence[bool] | None = None  # if given, points are drawn, and these get a ring


def plot(
    title: str, lines: Sequence[Series], ticks: Sequence[tuple[float, str]], across: str = ""
) -> str:
    """Shares from 0 up. `ticks` label the horizontal axis, and `across` names it."""
    highest = max((np.nanmax(line.y, initial=0.0) for line in lines), default=0.0) or 1.0
    power = 10.0 ** math.floor(math.log10(highest / 4))
    step = next(power * k for k in (1, 2, 2.5, 5, 10) if 4 * power * k >= highest - 1e-12)
    parts = [_text(0, 14, title, "start", 'font-weight="bold" font-size="13"')]
    for level in range(5):
        y = _BOTTOM - (_BOTTOM - _TOP) * level / 4
        parts.append(f'<path d="M{_LEFT} {y}H{_RIGHT}" stroke="currentColor" opacity="0.18"/>')
        parts.append(_text(_LEFT - 6, y + 4, f"{100 * level * step:g}%", "end"))
    for at, text in ticks:
        anchor = "end" if at == 1 and len(text) > 6 else "middle"
        parts.append(_text(_LEFT + (_RIGHT - _LEFT) * at, _BOTTOM + 16, text, anchor))
    parts.append(_text((_LEFT + _RIGHT) / 2, _BOTTOM + 33, across, "middle"))
    parts += (_drawn(line, 4 * step) for line in lines)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="{escape(title)}" '
        f'width="{_WIDTH}" height="{_HEIGHT}" viewBox="0 0 {_WIDTH} {_HEIGHT}" font-size="11" '
        f'fill="currentColor" style="display:inline-block;max-width:100%">{"".join(parts)}</svg>'
    )


def legend(entries: Sequence[tuple[Series, str]]) -> str:
    keys = (
        '<span style="display:inline-block;margin-right:1.2em"><svg width="26" height="9" '
        f'style="display:inline"><path d="M0 4H22" {_stroke(line)}/></svg>{escape(text)}</span>'
        for line, text in entries
    )
    return f"<p>{''.join(keys)}</p>"


def _drawn(line: Series, top: float) -> str:
    xs, ys = _LEFT + (_RIGHT - _LEFT) * line.x, _BOTTOM - (_BOTTOM - _TOP) * line.y / top
    known = np.flatnonzero(~np.isnan(ys))
    moves = np.where(np.diff(known, prepend=-2) == 1, "L", "M")
    path = "".join(f"{move}{xs[i]:.1f} {ys[i]:.1f}" for move, i in zip(moves, known, strict=True))
    parts = [f'<path d="{path}" fill="none" {_stroke(line)}/>']
    for i in () if line.ringed is None else known.tolist():
        ring = 'r="4.5" stroke="currentColor" stroke-width="1.5"'
        look = ring if line.ringed and line.ringed[i] else 'r="2"'
        parts.append(f'<circle cx="{xs[i]:.1f}" cy="{ys[i]:.1f}" fill="{line.colour}" {look}/>')
    return "".join(parts)


def _stroke(line: Series) -> str:
    return f'stroke="{line.colour}" stroke-width="1.8" stroke-dasharray="{line.dashes}"'


def _text(x: float, y: float, text: str, anchor: str, look: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" {look}>{escape(text)}</text>'

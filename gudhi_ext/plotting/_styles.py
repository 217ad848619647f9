"""Colours and ranges, for still pictures and the page alike."""

from typing import NamedTuple

import matplotlib as mpl
import numpy as np
from matplotlib.colors import to_hex

from .._runtime import Floats

# Petroff's ten (arXiv:2107.02270), which stay apart under the common kinds of colour blindness.
COLORS = [to_hex(color) for color in mpl.color_sequences["petroff10"]]
MISSING_COLOR = "#d9d9d9"


class Marker(NamedTuple):
    matplotlib: str
    bokeh: str
    glyph: str


_MARKERS = [
    Marker("o", "circle", "●"),
    Marker("s", "square", "■"),
    Marker("^", "triangle", "▲"),
    Marker("D", "diamond", "◆"),
    Marker("v", "inverted_triangle", "▼"),
]
#: So many categories can be told apart.
MAX_STYLES = len(COLORS) * len(_MARKERS)


def style_of(category: int) -> tuple[str, Marker]:
    """Once the colours are used up, they come again with another marker."""
    return COLORS[category % len(COLORS)], _MARKERS[category // len(COLORS) % len(_MARKERS)]


def usual_range(values: Floats) -> tuple[float, float]:
    """The least and greatest value, outliers aside. Fill values may be many, and other outliers a few."""
    levels = np.unique(values[np.isfinite(values)])
    if not len(levels):
        return 0, 1
    deviations = abs(levels - np.median(levels))
    levels = levels[deviations <= 1000 * np.median(deviations)]
    low, high = np.quantile(levels, [0.05, 0.95], method="nearest")
    levels = levels[abs(levels - (low + high) / 2) <= 2 * (high - low)]
    return float(levels[0]), float(levels[-1])

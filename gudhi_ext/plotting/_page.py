"""The page that explores a Mapper graph. `_page.html` and `_page.js` show what `_page_data` gathers."""

import html
import json
import os
import string
from importlib import resources
from pathlib import Path
from typing import Any

from .. import _runtime
from ..mapper import Mapper
from ._page_data import page_data


class MapperPage:
    """What :func:`explore_mapper` returns. It shows itself in a notebook."""

    def __init__(self, text: str) -> None:
        self._text = text

    def to_html(self) -> str:
        """The whole page."""
        return self._text

    def write_html(self, path: str | os.PathLike[str]) -> None:
        """Write one file, which works offline."""
        Path(path).write_text(self._text, encoding="utf-8")

    def _repr_html_(self) -> str:
        frame = 'sandbox="allow-scripts allow-downloads" style="width: 100%; height: 660px; border: 1px solid #ddd"'
        return f'<iframe {frame} srcdoc="{html.escape(self._text)}"></iframe>'


def explore_mapper(
    mapper: Mapper,
    table: Any = None,
    *,
    color: Any = None,
    confidence: Any = None,
    n_rows: int = 3,
    title: str = "Mapper graph",
) -> MapperPage:
    """An interactive page of a fitted Mapper's graph. It needs Bokeh.

    The page holds each node's mean or commonest value of each column, the conditions that set it apart, and `n_rows`
    of its rows with their index labels. Leave out of the table what its readers should not see.

    Parameters
    ----------
    table : DataFrame, array or sparse matrix, optional
        As for ``Mapper.describe``: a row for each training row, with any columns. By default, the training rows.
    color : optional
        The name of the column that colours the nodes at first.
    confidence : DataFrame, optional
        From ``Mapper.confidence``, or some of its rows. The page lists these features, and marks one on a click.
    n_rows : int
        How many rows a node shows.
    title : str
        The page's heading.
    """
    try:
        from bokeh.resources import Resources
    except ImportError as error:
        raise ImportError("explore_mapper needs Bokeh: pip install bokeh") from error
    data = page_data(mapper, table, color, confidence, _runtime.count(n_rows, "n_rows")) | {"title": str(title)}
    # With no "<" in it, the user's text cannot end the script that holds it.
    text = json.dumps(data, allow_nan=False, separators=(",", ":")).replace("<", r"\u003c")
    template, script = (
        resources.files(__package__).joinpath(name).read_text("utf-8") for name in ("_page.html", "_page.js")
    )
    bokeh = "\n".join(Resources("inline", components=["bokeh", "bokeh-api"], log_level="warn").js_raw)
    return MapperPage(string.Template(template).substitute(bokeh=bokeh, data=text, script=script))

"""All that the page holds, in JSON's types. Its size follows the graph, and not the table."""

import itertools
from collections.abc import Hashable
from typing import Any

import numpy as np
import scipy.sparse
from matplotlib import colormaps
from matplotlib.colors import to_hex

from .. import _core, _runtime
from .._runtime import Floats
from ..mapper import Mapper
from ..mapper._columns import Columns
from ..mapper._contrasts import condition_of, contrasts_of
from ..mapper._nodes import rows_in
from ._drawing import shortened
from ._layout import layout_of
from ._node_shades import NodeRows, Shades, fitted_shades, graph_of, relative_diameters
from ._styles import COLORS, MISSING_COLOR, usual_range

_CONTRASTS = 5
# Of a wide table, so many columns can colour the nodes, as far as their values allow, and a row shows so many.
_MAX_COLORS, _MAX_COLOR_VALUES = 2000, 1_000_000
_ROW_COLUMNS = 40
_MAX_FEATURES = 200
_MAX_TEXT = 80
_MIN_CATEGORY_ROWS = 5

Contrasts = list[_core.ColumnContrast]


def _rounded(values: Floats, extent: float) -> list[float | None]:
    """To a thousandth of the extent."""
    decimals = 3 - int(np.floor(np.log10(extent))) if 0 < extent < np.inf else 6
    return [round(value, decimals) if np.isfinite(value) else None for value in values.tolist()]


def _color_entry(shades: Shades) -> dict[str, Any]:
    entry: dict[str, Any] = {"name": shortened(shades.name, _MAX_TEXT)}
    if shades.shares is not None:
        legend = [
            (shortened(name, _MAX_TEXT), color, marker.bokeh, marker.glyph) for name, color, marker in shades.legend
        ]
        return entry | {
            "legend": legend,
            "values": shades.values.astype(int).tolist(),
            "shares": shades.shares.round(2).tolist(),
        }
    low, high = usual_range(shades.values)
    values, ticks = _rounded(shades.values, high - low), _rounded(np.linspace(low, high, 3), 10 * (high - low))
    texts = [shades.spell(tick) if shades.spell else f"{tick:.12g}" for tick in ticks if tick is not None]
    texts[0] = ("≤ " if (shades.values < low).any() else "") + texts[0]
    texts[-1] = ("≥ " if (shades.values > high).any() else "") + texts[-1]
    entry |= {"values": values, "range": [low, high], "ticks": texts, "note": shades.note}
    return entry | ({"texts": list(map(shades.spell, shades.values))} if shades.spell else {})


def _without_rare_categories(columns: Columns) -> Columns:
    """Names, addresses and notes are one row's own, and so no summary of a node."""
    many = [column for column, names in columns.categories.items() if len(names) > len(COLORS)]
    if not many:
        return columns
    values, categories = columns.values.copy(), dict(columns.categories)
    for column in many:
        is_known = ~np.isnan(values[:, column])
        codes = values[is_known, column].astype(int)
        is_common = np.bincount(codes, minlength=len(categories[column])) >= _MIN_CATEGORY_ROWS
        categories[column] = [*itertools.compress(categories[column], is_common), "(rare)"]
        values[is_known, column] = np.where(is_common, is_common.cumsum() - 1, is_common.sum())[codes]
    return columns._replace(values=values, categories=categories)


def _ranked_columns(columns: Columns, contrasts: list[Contrasts], sizes: Any) -> Any:
    """Those that are not numbers come first, since they are few and are labels, then those that set most rows apart."""
    scores = np.zeros(len(columns.names))
    for own, size in zip(contrasts, sizes, strict=True):
        for contrast in own:
            scores[contrast.column] += size * contrast.effect
    scores[[*columns.categories, *columns.origins]] = np.inf
    return np.argsort(-scores, kind="stable")


def _contrast_entries(contrasts: Contrasts, columns: Columns) -> list[Any]:
    return [
        (
            shortened(columns.names[own.column], _MAX_TEXT),
            shortened(condition_of(own, columns), _MAX_TEXT),
            round(own.share, 3),
            round(own.share_elsewhere, 3),
        )
        for own in contrasts
        if own.effect > 0
    ]


def _evenly_spaced(rows: Any, count: int) -> Any:
    return rows[((np.arange(count) + 0.5) * len(rows) / count).astype(int)]


def _sample(columns: Columns, shown: list[int], groups: list[Any], n_rows: int) -> dict[str, Any]:
    """A row that several nodes show is held once."""
    picks = [_evenly_spaced(rows, min(n_rows, len(rows))) for rows in groups]
    held = rows_in(picks)
    cells = columns.values[:, shown][held]
    cells = cells.toarray() if scipy.sparse.issparse(cells) else cells
    return {
        "columns": [shortened(columns.names[column], _MAX_TEXT) for column in shown],
        "labels": [shortened(columns.row_labels[row], _MAX_TEXT) for row in held.tolist()],
        "cells": [
            [
                shortened(columns.text_of(column, cell, digits=6), _MAX_TEXT)
                for column, cell in zip(shown, row, strict=True)
            ]
            for row in cells.tolist()
        ],
        "byNode": [np.searchsorted(held, rows).tolist() for rows in picks],
    }


def _features(confidence: Any, mapper: Mapper, nodes: list[int], columns: Columns) -> list[dict[str, Any]]:
    if not {"kind", "confidence", "confirmed", "size", "nodes"} <= set(getattr(confidence, "columns", ())):
        raise ValueError("confidence must be the DataFrame that mapper.confidence() returns, or some of its rows")
    places = {node: place for place, node in enumerate(nodes)}
    listed = confidence.sort_values("confidence", ascending=False, kind="stable").head(_MAX_FEATURES)
    groups = [mapper._rows_in(own) for own in listed["nodes"] if places.keys() >= set(own)]
    if list(map(len, groups)) != listed["size"].tolist():
        raise ValueError("confidence does not fit this Mapper's nodes; pass what its own confidence() returns")
    contrasts = contrasts_of(columns, groups, _CONTRASTS, _runtime.run(mapper.n_jobs))
    return [
        {
            "name": f"{feature.kind} {feature.Index}",
            "confidence": float(feature.confidence),
            "confirmed": bool(feature.confirmed),
            "nodes": [places[node] for node in feature.nodes],
            "size": len(rows),
            "contrasts": _contrast_entries(own, columns),
        }
        for feature, rows, own in zip(listed.itertuples(), groups, contrasts, strict=True)
    ]


def page_data(mapper: Mapper, table: Any, color: Any, confidence: Any, n_rows: int) -> dict[str, Any]:
    graph = graph_of(mapper)
    nodes = list(graph)
    if not isinstance(color, Hashable):
        raise ValueError("color must name a column of the table; add these values to the table first")
    given, node_rows = mapper._columns_of(table), NodeRows(mapper, nodes)
    columns = _without_rare_categories(given)
    contrasts = contrasts_of(columns, node_rows.members, _CONTRASTS, _runtime.run(mapper.n_jobs))
    ranked = _ranked_columns(columns, contrasts, node_rows.sizes).tolist()
    asked = [columns.names.index(color)] if color is not None and color in columns.names else []
    offered = sorted({*asked, *ranked[: min(_MAX_COLORS, _MAX_COLOR_VALUES // len(nodes))]})

    shades = [node_rows.shades(columns, column) for column in offered]
    # The fit's colours may be columns that the user has kept out of the table.
    if table is None:
        shades = [own for own in fitted_shades(mapper, nodes) if own.name not in columns.names] + shades
    names = [own.name for own in shades]
    if color is not None and str(color) not in names:
        raise ValueError(f"color must name a column of the table; got {color!r:.60}")

    places = layout_of(graph)
    numbers = {node: number for number, node in enumerate(nodes)}
    return {
        "rows": len(columns.row_labels),
        "columns": {"all": len(columns.names), "offered": len(offered)},
        "nodes": nodes,
        "sizes": node_rows.sizes.tolist(),
        "diameters": relative_diameters(node_rows.sizes).round(2).tolist(),
        "x": places[:, 0].round(2).tolist(),
        "y": places[:, 1].round(2).tolist(),
        "edges": [(numbers[u], numbers[v]) for u, v in graph.edges],
        "colors": list(map(_color_entry, shades)),
        "firstColor": 0 if color is None else names.index(str(color)),
        "palette": [to_hex(color) for color in colormaps["viridis"](np.linspace(0, 1, 64))],
        "missingColor": MISSING_COLOR,
        "contrasts": [_contrast_entries(own, columns) for own in contrasts],
        "sample": _sample(given, sorted(ranked[:_ROW_COLUMNS]), node_rows.members, n_rows) if n_rows else None,
        "features": None if confidence is None else _features(confidence, mapper, nodes, columns),
    }

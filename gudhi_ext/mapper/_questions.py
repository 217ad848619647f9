from collections.abc import Sequence
from numbers import Integral
from typing import TYPE_CHECKING, Any

import numpy as np
from sklearn.utils.validation import check_is_fitted, validate_data

from .. import _core, _runtime
from .._runtime import RandomState
from ._clustering import patch_clusterer
from ._lenses import functions_of, known_values
from ._mapper_options import Settings, distance_of, options_of
from ._nodes import NodeInfo, rows_in
from ._row_order import RowOrder, require_order
from ._tables import as_table, dense_column, naming_columns

if TYPE_CHECKING:
    from ._columns import Columns


def _flattened(nodes: Any) -> list[Any]:
    return (
        [node for own in nodes for node in _flattened(own)]
        if np.iterable(nodes) and not isinstance(nodes, str)
        else [nodes]
    )


class MapperQuestions:
    """What a fitted ``Mapper`` can be asked."""

    clustering: Any
    n_jobs: int | None
    verbose: bool
    node_info_: NodeInfo
    lenses_: _runtime.Floats
    _model: _core.MapperComplex
    # A fit sets these. A model that C++ or 0.1.0 stored has none of them, and a file no clusterer or labels.
    _settings: Settings | None = None
    _rows: Any = None
    _row_labels: Any = None
    _row_order: RowOrder = None
    _lens_columns: Sequence[int | None] = ()
    _clusterer: Any = None
    _locator: _core.MapperLocator | None = None

    def _training(self) -> tuple[Any, Settings]:
        check_is_fitted(self)
        if self._rows is None or self._settings is None:
            raise ValueError("this Mapper has not kept its training rows; fit it again, with keep_rows=True")
        return self._rows, self._settings

    def _lenses_at(self, points: Any, X: Any, filters: Any) -> _runtime.Floats:
        """What is known of the lenses at new points."""
        count = points.shape[0]
        if filters is not None:
            return known_values(functions_of(filters, X, count, "the lens (filters)"), count)
        if all(column is None for column in self._lens_columns):
            return np.empty((count, 0))
        unknown = np.full(count, np.nan)
        return np.column_stack([unknown if own is None else dense_column(points, own) for own in self._lens_columns])

    def locate(self, X: Any, filters: Any = None) -> list[list[int]]:
        """The nodes of each new point: those of the nearest training row, or none if it is far from them all.

        A training row gets its own nodes.

        Parameters
        ----------
        X : array, DataFrame or sparse matrix
            The points, or with precomputed distances a row of distances to the training rows for each.
        filters : str, array or list, optional
            As in ``fit``, with values for the new points. Mapper cannot compute a lens of yours, so without them a
            point is taken to have the values of its nearest row. A lens that is a named column of `X` is read from it.
        """
        rows, settings = self._training()
        with naming_columns(X):
            points = validate_data(self, X, dtype=np.float64, accept_sparse="csr", reset=False)
        run = _runtime.run(self.n_jobs)
        if self._locator is None:
            self._locator = _core.MapperLocator(
                self._model, as_table(rows), distance_of(settings), options_of(settings), run
            )
        return self._locator.locate(as_table(points), self._lenses_at(points, X, filters), run)

    def _columns_of(self, table: Any) -> "Columns":
        """The table, or else the training rows."""
        from ._columns import columns_of  # pandas is slow to import

        check_is_fitted(self)
        if table is None:
            if self._rows is None or (self._settings and self._settings["metric"] == "precomputed"):
                raise ValueError("this Mapper has kept no columns, or was fitted on distances; give a table")
            columns = columns_of(self._rows)
            names = list(getattr(self, "feature_names_in_", columns.names))
            return columns._replace(
                names=names, row_labels=columns.row_labels if self._row_labels is None else self._row_labels
            )
        columns = columns_of(table)
        if len(columns.row_labels) != len(self.lenses_):
            raise ValueError(
                f"the table has {len(columns.row_labels)} rows, but Mapper was fitted on {len(self.lenses_)}"
            )
        require_order(table, self._row_order, "the table")
        return columns

    def _rows_in(self, nodes: Any) -> Any:
        listed = _flattened(nodes)
        for node in listed:
            if isinstance(node, bool) or not isinstance(node, Integral) or int(node) not in self.node_info_:
                raise ValueError(f"there is no node {node!r}; nodes are the keys of node_info_")
        if not listed:
            raise ValueError("give at least one node")
        return rows_in(self.node_info_[node]["indices"] for node in listed)

    def describe(self, nodes: Any, table: Any = None) -> Any:
        """Which columns set the rows of some nodes apart from all the other rows.

        Parameters
        ----------
        nodes : int or list of ints
            Such as the ``nodes`` of one feature or several from :meth:`confidence`.
        table : DataFrame, array or sparse matrix, optional
            A row for each training row, in their order; by default the training rows themselves. It may have any
            columns: numbers, text, categories, booleans and dates, with missing cells.

        Returns
        -------
        DataFrame
            A row for each column, with the largest ``effect`` first. ``condition`` is the threshold or category that
            best marks the nodes' rows. ``share`` of them meet it, and ``share_elsewhere`` of the others; ``effect`` is
            the difference, from 0 to 1. A dense table's numbers also get their ``median`` and ``median_elsewhere``.
        """
        from ._contrasts import description_of

        return description_of(self._columns_of(table), self._rows_in(nodes), _runtime.run(self.n_jobs))

    def _clusterer_for(self, rows: Any, settings: Settings) -> Any:
        if settings["clustering"] != "own":
            return None
        clusterer = self.clustering if self._clusterer is None else self._clusterer
        if clusterer is None:
            raise ValueError("a model file cannot hold the clusterer; give it back with set_params(clustering=...)")
        return patch_clusterer(clusterer, rows, distance_of(settings))

    def confidence(
        self, level: float = 0.95, *, n_resamples: int = 100, lens: int = 0, random_state: RandomState = 0
    ) -> Any:
        """How sure each component, loop and flare is, by the bootstrap of Carrière, Michel and Oudot (2018).

        It runs on ``n_jobs`` threads, and shows its progress if ``verbose`` is set.

        Parameters
        ----------
        level : float
            The confidence that confirms a feature.
        n_resamples : int
            How many times Mapper is run again, on rows drawn with replacement.
        lens : int
            Of several lenses, the one that features are measured along, counting from 0.
        random_state : int, RandomState or None
            For the resamples.

        Returns
        -------
        DataFrame
            A row for each feature, by kind and then with the longest first. ``kind`` is ``"component"``, ``"loop"``,
            ``"downward flare"`` or ``"upward flare"``. ``confidence`` is the share of the resamples that are sure to
            hold it, and ``confirmed`` whether that reaches `level`. ``length`` is its extent along the lens, in
            intervals, ``size`` its number of rows, and ``nodes`` their list, in order round a loop.
        """
        import pandas as pd

        rows, settings = self._training()
        if not 0 < _runtime.number(level, "level") < 1:
            raise ValueError(f"level must be between 0 and 1, such as 0.95; got {level!r}")
        resamples = _runtime.count(n_resamples, "n_resamples", 1)
        if resamples * (1 - level) < 1 - 1e-9:
            raise ValueError(f"the level {level} needs n_resamples of at least {np.ceil(1 / (1 - level) - 1e-6):.0f}")
        features = _core.confidence(
            self._model,
            as_table(rows),
            distance_of(settings),
            options_of(settings),
            self._clusterer_for(rows, settings),
            _core.ConfidenceOptions(resamples, _runtime.count(lens, "lens"), _runtime.seed(random_state)),
            _runtime.run(self.n_jobs, self.verbose),
        )
        members = [own for _, own in self._model.nodes()]
        return pd.DataFrame(
            [
                (
                    own.kind.name.replace("_", " "),
                    own.confidence,
                    own.confidence >= level,
                    own.high - own.low,
                    len(rows_in(members[node] for node in own.nodes)),
                    own.nodes,
                )
                for own in features
            ],
            columns=["kind", "confidence", "confirmed", "length", "size", "nodes"],
        )

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.utils import Tags, TransformerTags

from .. import _runtime
from .._storable import Storable


class RaggedEstimator(Storable):
    """A transformer whose samples are objects of any size, not the rows of a matrix."""

    n_jobs: int | None
    verbose: bool

    def _run(self) -> _runtime.Run:
        return _runtime.run(self.n_jobs, self.verbose)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.two_d_array = False
        tags.transformer_tags = TransformerTags(preserves_dtype=[])
        return tags


class NamedSamples(list[Any]):
    """A list of samples that knows its measures' names, since a pipeline passes none from step to step."""

    names: list[str]


class MeasureReader(RaggedEstimator):
    """Takes samples of one measure or several, which may be the columns of a DataFrame."""

    n_measures_: int

    def _note_columns(self, X: Any) -> None:
        self.__dict__.pop("feature_names_in_", None)
        columns = getattr(X, "columns", ())
        if len(columns) == self.n_measures_ and all(type(name) is str for name in columns):
            self.feature_names_in_ = np.array(columns, dtype=object)

    def _check_columns(self, X: Any) -> None:
        if hasattr(X, "columns") and list(X.columns) != list(getattr(self, "feature_names_in_", X.columns)):
            raise ValueError(f"X has the columns {list(X.columns)}, but the fit had {self.feature_names_in_}")

    def _sources(self, sources: Sequence[Any] | None) -> Sequence[Any] | None:
        """What each measure of a sample is: as given, or by the columns of the fit."""
        if sources is not None and len(sources) != self.n_measures_:
            raise ValueError(f"got {len(sources)} input_features or sources for {self.n_measures_} measures a sample")
        return getattr(self, "feature_names_in_", None) if sources is None else sources

    def _sources_among(self, input_features: Any) -> Any:
        """A pipeline's `input_features` count only if there is one for each measure."""
        return input_features if input_features is not None and len(input_features) == self.n_measures_ else None

    def _restore_columns(self, names: list[str] | None) -> None:
        if names:
            self.feature_names_in_ = np.array(names, dtype=object).reshape(self.n_measures_)


class MeasureMaker(RaggedEstimator):
    """Gives measures for :class:`Atol`. It is no ``TransformerMixin``, which would force them into a table."""

    def fit_transform(self, X: Any, y: Any = None) -> Any:
        """``fit``, then ``transform``."""
        return self.fit(X).transform(X)

    def set_output(self, *, transform: str | None = None) -> Self:
        """Measures stay lists of arrays, whatever container a pipeline asks for."""
        return self

    @abstractmethod
    def get_feature_names_out(self, input_features: Any = None) -> NDArray[np.object_]:
        """A name for each measure of a sample."""

    def _named(self, samples: list[Any]) -> list[Any]:
        named = NamedSamples(samples)
        named.names = self.get_feature_names_out().tolist()
        return named


class StatelessMeasureMaker(MeasureMaker):
    def fit(self, X: Any, y: Any = None) -> Self:
        """There is nothing to learn."""
        return self

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.requires_fit = False
        return tags

from typing import Any, Self

from sklearn.base import BaseEstimator
from sklearn.utils import Tags, TransformerTags


class RaggedEstimator(BaseEstimator):
    """A transformer whose samples are objects of any size, not the rows of a matrix."""

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.two_d_array = False
        tags.transformer_tags = TransformerTags(preserves_dtype=[])
        return tags


class MeasureMaker(RaggedEstimator):
    """Gives measures for :class:`Atol`. It is no ``TransformerMixin``, which would force them into a table."""

    def fit_transform(self, X: Any, y: Any = None) -> Any:
        """``fit``, then ``transform``."""
        return self.fit(X).transform(X)

    def set_output(self, *, transform: str | None = None) -> Self:
        """Measures stay lists of arrays, whatever container a pipeline asks for."""
        return self


class StatelessMeasureMaker(MeasureMaker):
    def fit(self, X: Any, y: Any = None) -> Self:
        """There is nothing to learn."""
        return self

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.requires_fit = False
        return tags

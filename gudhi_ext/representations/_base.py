from typing import Any, Self

from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils import Tags


class RaggedTransformer(TransformerMixin, BaseEstimator):
    """A transformer whose samples are objects of any size, not the rows of a matrix."""

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.two_d_array = False
        tags.transformer_tags.preserves_dtype = []
        return tags


class MeasureMaker(RaggedTransformer, auto_wrap_output_keys=None):
    """A transformer that gives measures for :class:`Atol`."""

    def set_output(self, *, transform: str | None = None) -> Self:
        """Measures stay lists of arrays, whatever container a pipeline asks for."""
        return self


class StatelessMeasureMaker(MeasureMaker, auto_wrap_output_keys=None):
    def fit(self, X: Any, y: Any = None) -> Self:
        """There is nothing to learn."""
        return self

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.requires_fit = False
        return tags

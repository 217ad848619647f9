from collections.abc import Mapping
from typing import Any, Self

from numpy.typing import ArrayLike
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from .. import _core
from .._runtime import RandomState
from .._storable import State, Storable
from ._spine import SpineClassifier
from ._spine_options import Budget


class SpineSampler(Storable):
    """Replaces a training set by SPINE's vertices, as a step of imbalanced-learn's ``Pipeline``.

    The prototypes are floats, within each column's range. A pipeline skips the step when it predicts.

    Parameters
    ----------
    budget, recipe, class_weight, random_state, n_jobs, verbose
        As for :class:`SpineClassifier`. A dict of counts as the budget sets the balance of the classes.
    metric : "standardised", "euclidean" or "learnt"
        The metric in which the prototypes are placed. The next step knows nothing of a learnt one; if it measures
        distances in the user's units, choose "euclidean".

    Attributes
    ----------
    spine_ : SpineClassifier
        The model whose vertices these are.

    Examples
    --------
    >>> from sklearn.datasets import load_iris
    >>> prototypes, labels = SpineSampler({0: 2, 1: 3, 2: 3}, random_state=0).fit_resample(*load_iris(return_X_y=True))
    >>> prototypes.shape, labels.tolist()
    ((8, 4), [0, 0, 1, 1, 1, 2, 2, 2])
    """

    def __init__(
        self,
        budget: Budget = None,
        *,
        recipe: str = "default",
        metric: str = "standardised",
        class_weight: Mapping[Any, float] | str | None = None,
        random_state: RandomState = None,
        n_jobs: int | None = None,
        verbose: bool = False,
    ) -> None:
        self.budget = budget
        self.recipe = recipe
        self.metric = metric
        self.class_weight = class_weight
        self.random_state = random_state
        self.n_jobs = n_jobs
        self.verbose = verbose

    def fit_resample(self, X: Any, y: Any, sample_weight: ArrayLike | None = None) -> tuple[Any, Any]:
        """The prototypes and their labels. pandas and sparse input give output of their kind."""
        spine = SpineClassifier(**self.get_params())
        resampled = spine.fit_resample(X, y, sample_weight)
        self.spine_ = spine
        return resampled

    def fit(self, X: Any, y: Any, sample_weight: ArrayLike | None = None) -> Self:
        """Find the prototypes, and keep their model."""
        self.fit_resample(X, y, sample_weight)
        return self

    @property
    def n_features_in_(self) -> int:
        """The number of columns in the training set."""
        return self.spine_.n_features_in_

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        tags.target_tags.required = True
        return tags

    def _to_stored(self) -> tuple[_core.Spine, State]:
        check_is_fitted(self)
        return self.spine_._to_stored()

    def _from_stored(self, model: _core.Spine, state: State) -> None:
        self.spine_ = SpineClassifier(**self.get_params())
        self.spine_._from_stored(model, state)

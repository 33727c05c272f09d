"""The grid search that every model runs inside its training set."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any, ClassVar, Protocol, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.model_selection import GroupKFold, KFold
from sklearn.preprocessing import FunctionTransformer
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, validate_data

from xcorrect.solids.models.scaling import Standardiser

Grid = Mapping[str, Sequence[float]]


class Predictor(Protocol):
    def predict(self, X: np.ndarray) -> np.ndarray: ...


def logarithmic(first: float, last: float, count: int) -> list[float]:
    return np.logspace(first, last, count).tolist()


def candidates(grid: Grid) -> list[dict[str, float]]:
    """Every combination, with the last hyperparameter varying fastest."""
    return [dict(zip(grid, values, strict=True)) for values in product(*grid.values())]


class TunedRegressor(RegressorMixin, BaseEstimator, ABC):
    """A regressor that picks its hyperparameters by the mean absolute error over `cv` inner folds.

    `grid` replaces entries of `default_grid`; with one value for each, nothing is searched. Scaling and the
    target's mean are learnt anew in every inner fold. A subclass gives `default_grid` and `_train`, and
    overrides `_predict_grid` if candidates can share work.
    """

    default_grid: ClassVar[Grid]
    standardises: ClassVar[bool] = True

    def __init__(self, grid: Grid | None = None, cv: int = 5, random_state: int = 0) -> None:
        self.grid = grid
        self.cv = cv
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike, groups: ArrayLike | None = None) -> Self:
        """Rows that share a value of `groups` stay in one inner fold."""
        features, target = validate_data(
            self, X, y, dtype=float, y_numeric=True, ensure_all_finite=self._finiteness()
        )
        grid = {**self.default_grid, **(self.grid or {})}
        options = candidates(grid)
        best = self._errors(features, target, groups, grid).argmin() if len(options) > 1 else 0
        self.best_params_ = options[best]
        self.scaler_, self.offset_ = self._prepare(features, target)
        scaled = self.scaler_.transform(features)
        self.predictor_ = self._train(scaled, target - self.offset_, **self.best_params_)
        return self

    def predict(self, X: ArrayLike) -> np.ndarray:
        check_is_fitted(self)
        features = validate_data(self, X, dtype=float, reset=False, ensure_all_finite=self._finiteness())
        return self.predictor_.predict(self.scaler_.transform(features)) + self.offset_

    def inner_folds(self, groups: ArrayLike | None = None) -> Any:
        splitter = KFold if groups is None else GroupKFold
        return splitter(self.cv, shuffle=True, random_state=self.random_state)

    def _errors(self, X: np.ndarray, y: np.ndarray, groups: ArrayLike | None, grid: Grid) -> np.ndarray:
        errors = []
        for train, test in self.inner_folds(groups).split(X, y, groups):
            scaler, offset = self._prepare(X[train], y[train])
            known, new = scaler.transform(X[train]), scaler.transform(X[test])
            predicted = self._predict_grid(known, y[train] - offset, new, grid) + offset
            errors.append(np.abs(predicted - y[test]).mean(axis=1))
        return np.mean(errors, axis=0)

    def _prepare(self, X: np.ndarray, y: np.ndarray) -> tuple[Any, float]:
        return (Standardiser().fit(X), y.mean()) if self.standardises else (FunctionTransformer(), 0.0)

    def _finiteness(self) -> str | bool:
        return "allow-nan" if self.standardises else True

    @abstractmethod
    def _train(self, X: np.ndarray, y: np.ndarray, **parameters: float) -> Predictor: ...

    def _predict_grid(self, X: np.ndarray, y: np.ndarray, new: np.ndarray, grid: Grid) -> np.ndarray:
        """Predictions for `new`, one row for each of `candidates(grid)`."""
        return np.array([self._train(X, y, **option).predict(new) for option in candidates(grid)])

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = self.standardises
        return tags

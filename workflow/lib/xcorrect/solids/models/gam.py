"""The additive model that pyGAM calls LinearGAM."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from pygam.penalties import derivative
from pygam.utils import b_spline_basis
from scipy.linalg import cho_factor, cho_solve

from xcorrect.solids.models.tuning import Grid, Predictor, TunedRegressor, logarithmic

SPLINES = 10
ROUGHNESS = derivative(SPLINES, None).toarray()
# The four orbital shares sum to one, and their linear parts would otherwise fit its rounding.
RIDGE = 0.01


@dataclass(frozen=True)
class Splines:
    """Cubic splines over each feature's training range, and an intercept."""

    low: np.ndarray
    high: np.ndarray

    def at(self, X: np.ndarray) -> np.ndarray:
        varies = self.high > self.low
        position = (X - self.low)[:, varies] / (self.high - self.low)[varies]
        values = b_spline_basis(position.ravel(), [0, 1], SPLINES, sparse=False, periodic=False)
        return np.column_stack([values.reshape(len(X), varies.sum() * SPLINES), np.ones(len(X))])


@dataclass(frozen=True)
class AdditiveModel:
    splines: Splines
    coefficients: np.ndarray

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.coefficients @ self.splines.at(X).T


class TunedGam(TunedRegressor):
    """LinearGAM's basis and penalty, solved directly: one basis and one Gram matrix serve every `lam`.

    pyGAM's own solver also drops directions when there are fewer compounds than coefficients.
    """

    default_grid: ClassVar[Grid] = {"lam": logarithmic(-1, 4, 11)}

    def _train(self, X: np.ndarray, y: np.ndarray, **parameters: float) -> Predictor:
        path = _fit_path(X, y, {"lam": [parameters["lam"]]})
        return AdditiveModel(path.splines, path.coefficients[0])

    def _predict_grid(self, X: np.ndarray, y: np.ndarray, new: np.ndarray, grid: Grid) -> np.ndarray:
        return _fit_path(X, y, grid).predict(new)


def _fit_path(X: np.ndarray, y: np.ndarray, grid: Grid) -> AdditiveModel:
    splines = Splines(X.min(axis=0), X.max(axis=0))
    basis = splines.at(X)
    size = basis.shape[1]
    gram, moment = basis.T @ basis + np.diag([RIDGE] * (size - 1) + [0]), y @ basis
    penalty = np.pad(np.kron(np.eye(size // SPLINES), ROUGHNESS), (0, 1))
    coefficients = [cho_solve(cho_factor(gram + lam * penalty), moment) for lam in grid["lam"]]
    return AdditiveModel(splines, np.array(coefficients))

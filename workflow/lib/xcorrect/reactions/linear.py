"""The paper's linear model: a weight on each energy term, dispersion at weight 1, and an intercept."""

from typing import Any, Self

import numpy as np
from scipy.optimize import minimize
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from xcorrect.reactions.absolute_fit import fit_absolute
from xcorrect.reactions.metrics import percent_weights

LOSSES = ("mae", "mape", "squared")
SOLVERS = ("exact", "BFGS", "Nelder-Mead")


class TermRegression(RegressorMixin, BaseEstimator):
    """Predicts `X[:, :-1] @ coef_ + X[:, -1] + intercept_`; the last column is dispersion.

    `loss` is the mean that is minimised: "mae", "mape" (in percent) or "squared". `l2` times the sum of
    (weight - 1)² is added, so that a strong penalty returns uncorrected DFT. `start` holds the weights and
    then the intercept from which BFGS and Nelder-Mead set out; by default 1 and 0.
    """

    def __init__(
        self,
        loss: str = "mae",
        solver: str = "exact",
        l2: float = 0.0,
        fit_intercept: bool = True,
        start: Any = None,
    ) -> None:
        self.loss = loss
        self.solver = solver
        self.l2 = l2
        self.fit_intercept = fit_intercept
        self.start = start

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        if self.loss not in LOSSES or self.solver not in SOLVERS or self.l2 < 0:
            raise ValueError(f"loss must be one of {LOSSES}, solver one of {SOLVERS}, and l2 not negative")
        X, y = validate_data(self, X, y, y_numeric=True, dtype=float)
        weights = percent_weights(y) if self.loss == "mape" else np.ones(len(y))
        importance = np.ones(len(y)) if sample_weight is None else np.asarray(sample_weight, dtype=float)
        weights = weights * importance / importance.sum()
        free = X.shape[1] - 1 + self.fit_intercept
        # The terms are large and cancel, so what is fitted is the departure from DFT.
        design, target = np.c_[X[:, :-1], np.ones(len(y))][:, :free], y - X.sum(axis=1)
        uncorrected = np.r_[np.ones(X.shape[1] - 1), 0.0]
        penalty = self.l2 * uncorrected[:free]
        parameters = uncorrected.copy()
        if self.solver == "exact":
            parameters[:free] += self._solve(design, target, weights, penalty)
        else:
            start = uncorrected if self.start is None else np.asarray(self.start, dtype=float)
            parameters[:free] = self._descend(
                design, target, weights, penalty, uncorrected[:free], start[:free]
            )
        self.coef_, self.intercept_ = parameters[:-1], float(parameters[-1])
        return self

    def predict(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        X = validate_data(self, X, reset=False, dtype=float)
        return X[:, :-1] @ self.coef_ + X[:, -1] + self.intercept_

    def _solve(
        self, design: np.ndarray, target: np.ndarray, weights: np.ndarray, penalty: np.ndarray
    ) -> np.ndarray:
        if self.loss == "squared":
            root = np.sqrt(weights)
            stacked = np.r_[design * root[:, None], np.diag(np.sqrt(penalty))]
            return np.linalg.lstsq(stacked, np.r_[target * root, np.zeros(len(penalty))])[0]
        # Directions that no reaction constrains stay at uncorrected DFT.
        floor = 1e-9 * weights.sum()
        return fit_absolute(design, target, weights, 2 * penalty + floor)

    def _descend(
        self,
        design: np.ndarray,
        target: np.ndarray,
        weights: np.ndarray,
        penalty: np.ndarray,
        origin: np.ndarray,
        start: np.ndarray,
    ) -> np.ndarray:
        squared, design = self.loss == "squared", np.asfortranarray(design)

        def loss(parameters: np.ndarray) -> float:
            shift = parameters - origin
            errors = design @ shift - target
            return float(weights @ (errors**2 if squared else np.abs(errors)) + penalty @ shift**2)

        def gradient(parameters: np.ndarray) -> np.ndarray:
            shift = parameters - origin
            errors = design @ shift - target
            return (weights * (2 * errors if squared else np.sign(errors))) @ design + 2 * penalty * shift

        return minimize(loss, start, method=self.solver, jac=gradient if self.solver == "BFGS" else None).x

"""Ridge regression, on the features and on the elements' fractions."""

from typing import ClassVar

import numpy as np
from sklearn.linear_model import Ridge

from xcorrect.solids.models.tuning import Grid, Predictor, TunedRegressor, logarithmic


class TunedRidge(TunedRegressor):
    """Ridge regression. One eigendecomposition serves every penalty."""

    default_grid: ClassVar[Grid] = {"alpha": logarithmic(-3, 3, 13)}

    def _train(self, X: np.ndarray, y: np.ndarray, **parameters: float) -> Predictor:
        return Ridge(fit_intercept=False, **parameters).fit(X, y)

    def _predict_grid(self, X: np.ndarray, y: np.ndarray, new: np.ndarray, grid: Grid) -> np.ndarray:
        values, vectors = np.linalg.eigh(X.T @ X)
        return (y @ X @ vectors / np.add.outer(grid["alpha"], values)) @ (new @ vectors).T


class ElementalCorrections(TunedRidge):
    """One fitted shift of each element's reference energy, as in PBE+. X holds atomic fractions.

    The penalty ranges down to plain least squares. An element that training lacks is not shifted.
    """

    default_grid: ClassVar[Grid] = {"alpha": logarithmic(-5, 1, 13)}
    standardises: ClassVar[bool] = False

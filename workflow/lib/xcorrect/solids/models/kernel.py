"""Kernel ridge regression."""

from typing import ClassVar

import numpy as np
from scipy.linalg import solveh_banded
from scipy.linalg.blas import dsymv
from scipy.spatial.distance import cdist, pdist, squareform
from sklearn.kernel_ridge import KernelRidge

from xcorrect.solids.models.tuning import Grid, Predictor, TunedRegressor, logarithmic

RELATIVE_RESIDUAL = 1e-8


class TunedKernelRidge(TunedRegressor):
    """One distance matrix serves every width, and one Krylov basis every penalty."""

    kernel: ClassVar[str]
    metric: ClassVar[str]

    def _train(self, X: np.ndarray, y: np.ndarray, **parameters: float) -> Predictor:
        return KernelRidge(kernel=self.kernel, **parameters).fit(X, y)

    def _predict_grid(self, X: np.ndarray, y: np.ndarray, new: np.ndarray, grid: Grid) -> np.ndarray:
        within, across = squareform(pdist(X, self.metric)), cdist(X, new, self.metric)
        kernel = np.empty_like(within)
        predictions = []
        for gamma in grid["gamma"]:
            np.exp(np.multiply(within, -gamma, out=kernel), out=kernel)
            predictions.append(solve_shifted(kernel, y, np.array(grid["alpha"])) @ np.exp(-gamma * across))
        return np.concatenate(predictions)


class TunedRbfRidge(TunedKernelRidge):
    kernel, metric = "rbf", "sqeuclidean"
    default_grid: ClassVar[Grid] = {"gamma": logarithmic(-3, -1 / 3, 9), "alpha": logarithmic(-3, 1, 9)}


class TunedLaplacianRidge(TunedKernelRidge):
    kernel, metric = "laplacian", "cityblock"
    default_grid: ClassVar[Grid] = {"gamma": logarithmic(-3, -1 / 3, 9), "alpha": logarithmic(-3, 1, 9)}


def solve_shifted(matrix: np.ndarray, target: np.ndarray, shifts: np.ndarray) -> np.ndarray:
    """Row i solves (matrix + shifts[i]) x = target, for a positive semi-definite matrix.

    The Lanczos basis does not depend on the shift. A kernel's spectrum falls so fast that the basis stays
    short, and all shifts together cost about as much as one Cholesky factorisation.
    """
    size, length, hardest = len(target), np.linalg.norm(target), shifts.min()
    if length == 0:
        return np.zeros((len(shifts), size))
    basis, diagonal, beside = np.empty((size, size)), np.empty(size), np.zeros(size)
    vector, residual, pivot = target / length, 1.0, 1.0
    for step in range(size):
        basis[step] = vector
        vector = dsymv(1.0, matrix.T, vector)  # the transpose is the layout that BLAS takes without a copy
        diagonal[step] = basis[step] @ vector
        # Against the last two vectors as in exact arithmetic, then against all to undo rounding.
        for earlier in (basis[max(step - 1, 0) : step + 1], basis[: step + 1]):
            vector -= earlier @ vector @ earlier
        pivot = diagonal[step] + hardest - beside[step - 1] ** 2 / pivot
        beside[step] = np.sqrt(vector @ vector)
        residual *= beside[step] / pivot
        if residual < RELATIVE_RESIDUAL:
            break
        vector /= beside[step]
    used = step + 1
    first = length * np.eye(1, used)[0]
    bands = [np.array([diagonal[:used] + shift, beside[:used]])[:used] for shift in shifts]
    return np.array([solveh_banded(band, first, lower=True) for band in bands]) @ basis[:used]

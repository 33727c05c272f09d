"""Predictions for a whole chemical space from one model that has seen none of it."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from scipy.linalg import inv
from sklearn.base import clone
from sklearn.metrics.pairwise import pairwise_kernels

from xcorrect.solids.evaluation.dataset import Dataset
from xcorrect.solids.evaluation.protocols import space_folds
from xcorrect.solids.models.catalogue import MODELS
from xcorrect.solids.models.kernel import TunedKernelRidge
from xcorrect.solids.models.scaling import Standardiser
from xcorrect.solids.models.tuning import TunedRegressor

FEWEST_TRAINING_ROWS = 10


def left_out_errors(
    data: Dataset, model: str, spaces: Mapping[str, np.ndarray], hyperparameters: pd.DataFrame, seed: int
) -> dict[str, np.ndarray]:
    """For each system, the predicted error of the rows in its space; absent if too little is left to train.

    Hyperparameters are those of the chemical_space fold that holds the system out. A system with no compound
    of its own takes the fold of its member with the most elements.
    """
    X, y, sizes = data.inputs(model), data.error, data.table["elements"].to_numpy()
    owners = {system: rows[sizes[rows].argmax()] for system, rows in spaces.items()}
    chosen = hyperparameters[hyperparameters["protocol"] == "chemical_space"]
    predicted: dict[str, np.ndarray] = {}
    for fold in space_folds(data, seed):
        systems = [
            system
            for system, rows in spaces.items()
            if owners[system] in fold.test and len(y) - len(rows) >= FEWEST_TRAINING_ROWS
        ]
        estimator = MODELS[model].build(random_state=seed)
        if isinstance(estimator, TunedRegressor):
            own = chosen[chosen["split"] == fold.number]
            estimator.grid = {
                name: [value] for name, value in zip(own["parameter"], own["value"], strict=True)
            }
        results = leave_out(estimator, X, y, [spaces[system] for system in systems])
        predicted |= dict(zip(systems, results, strict=True))
    return predicted


def leave_out(estimator: Any, X: Any, y: np.ndarray, groups: Sequence[np.ndarray]) -> list[np.ndarray]:
    """Predictions for each group of rows from a fit to all other rows. The estimator's grid is one point."""
    outside = np.ones(len(y), bool)
    for rows in groups:
        outside[rows] = False
    if groups and outside.sum() >= FEWEST_TRAINING_ROWS:
        # The groups share one kernel matrix, so its scaling is learnt from rows that are in none of them.
        if isinstance(estimator, TunedKernelRidge):
            X = np.asarray(X, dtype=float)
            return _closed_form(estimator, Standardiser().fit(X[outside]).transform(X), y, groups)
        if not isinstance(estimator, TunedRegressor):
            return estimator.leave_out(X, y, groups, outside)
    X, rests = pd.DataFrame(X), (np.delete(np.arange(len(y)), rows) for rows in groups)
    return [
        clone(estimator).fit(X.iloc[rest], y[rest]).predict(X.iloc[rows])
        for rows, rest in zip(groups, rests, strict=True)
    ]


def _closed_form(
    estimator: Any, X: np.ndarray, y: np.ndarray, groups: Sequence[np.ndarray]
) -> list[np.ndarray]:
    """With G the inverse of (kernel + alpha), the residuals of a left-out block B are G[B, B]⁻¹ (G y)[B]."""
    (gamma,), (alpha,) = estimator.grid["gamma"], estimator.grid["alpha"]
    kernel = pairwise_kernels(X, metric=estimator.kernel, gamma=gamma)
    kernel[np.diag_indices_from(kernel)] += alpha
    inverse = inv(kernel, overwrite_a=True)
    predictions = []
    for rows in groups:
        centred = y - np.delete(y, rows).mean()
        predictions.append(y[rows] - np.linalg.solve(inverse[np.ix_(rows, rows)], inverse[rows] @ centred))
    return predictions

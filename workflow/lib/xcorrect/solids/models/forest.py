"""The random forest."""

from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar

import numpy as np

from xcorrect.solids.models.trees import grow_tree, predict_tree
from xcorrect.solids.models.tuning import Grid, Predictor, TunedRegressor


@dataclass(frozen=True)
class Forest:
    trees: list[np.ndarray]

    def predict(self, X: np.ndarray) -> np.ndarray:
        X = np.ascontiguousarray(X)
        return np.mean([predict_tree(tree, X) for tree in self.trees], axis=0)


class TunedForest(TunedRegressor):
    """The method and hyperparameters of scikit-learn's RandomForestRegressor, on faster trees."""

    default_grid: ClassVar[Grid] = {
        "max_features": [1 / 3, 1.0],
        "min_samples_leaf": [1, 3],
        "n_estimators": [100],
    }

    def _train(self, X: np.ndarray, y: np.ndarray, **parameters: float) -> Predictor:
        columns = np.ascontiguousarray(X.T)
        ranked = np.argsort(columns, axis=1, kind="stable").astype(np.uint32)
        tries = max(1, int(parameters["max_features"] * len(columns)))
        leaf = int(parameters["min_samples_leaf"])
        samples = _bootstrap(len(y), int(parameters["n_estimators"]), self.random_state)
        return Forest([grow_tree(columns, ranked, y, counts, tries, leaf, seed) for seed, counts in samples])


@lru_cache(maxsize=4)
def _bootstrap(rows: int, trees: int, seed: int) -> list[tuple[int, np.ndarray]]:
    """Each tree's seed and how often it draws each row: scikit-learn's draws, so that the two compare."""
    seeds = np.random.RandomState(seed).randint(np.iinfo(np.int32).max, size=trees).tolist()
    draws = [np.random.RandomState(own).randint(rows, size=rows) for own in seeds]
    return [(own, np.bincount(drawn, minlength=rows) * 1.0) for own, drawn in zip(seeds, draws, strict=True)]

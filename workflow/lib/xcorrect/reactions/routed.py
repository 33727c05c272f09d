"""RF/LR: a linear model for each class of reaction, and a forest that chooses among them."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from xcorrect.reactions.forest import tuned_forest
from xcorrect.reactions.search import best_model, uncorrected

FULL = "FULL"
FEWEST_REACTIONS = 14  # twice a model's parameters


class RoutedRegression(RegressorMixin, BaseEstimator):
    """X holds the terms, dispersion last. `fit` also takes each reaction's class, or "" for none.

    A class's model is used if it has at least `threshold` of the forest's vote, and LR(FULL) otherwise.
    A class of under 14 reactions has no model, and with under 14 in all, DFT is left uncorrected.
    """

    def __init__(self, threshold: float = 0.7, l2: float = 0.0, random_state: int = 0) -> None:
        self.threshold = threshold
        self.l2 = l2
        self.random_state = random_state

    def fit(self, X: Any, y: Any, classes: Any = None) -> Self:
        X, y = validate_data(self, X, y, y_numeric=True, dtype=float)
        classes = np.full(len(y), "") if classes is None else np.asarray(classes, dtype=str)
        too_few = ("uncorrected: too few reactions", uncorrected(X.shape[1]))
        chosen = {FULL: best_model(X, y, self.l2) if len(y) >= FEWEST_REACTIONS else too_few}
        for name in sorted(set(classes.tolist()) - {"", FULL}):
            if (members := classes == name).sum() >= FEWEST_REACTIONS:
                chosen[name] = best_model(X[members], y[members], self.l2, parent=chosen[FULL][1])
        self.origins_ = {name: origin for name, (origin, _) in chosen.items()}
        self.library_ = {name: model for name, (_, model) in chosen.items()}
        # With one class, every vote would be unanimous, whatever the reaction.
        has_choice = len(chosen) > 1 and len(set(classes)) > 1
        self.forest_ = tuned_forest(X, classes, self.random_state) if has_choice else None
        return self

    def route(self, X: Any) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """For each reaction: the model to use, the class with most votes, and its share of them."""
        check_is_fitted(self)
        X = validate_data(self, X, reset=False, dtype=float)
        if self.forest_ is None:
            return np.full(len(X), FULL), np.full(len(X), ""), np.full(len(X), np.nan)
        shares = self.forest_.predict_proba(X)
        favourite, vote = self.forest_.classes_[shares.argmax(axis=1)], shares.max(axis=1).round(9)
        return self.available(np.where(vote >= self.threshold, favourite, FULL)), favourite, vote

    def available(self, classes: Any) -> np.ndarray:
        """The classes, with FULL for those that have no model."""
        return np.array([name if name in self.library_ else FULL for name in classes])

    def predict_with(self, X: Any, models: np.ndarray) -> np.ndarray:
        X, predicted = np.asarray(X, dtype=float), np.empty(len(models))
        for name in np.unique(models):
            predicted[models == name] = self.library_[name].predict(X[models == name])
        return predicted

    def predict(self, X: Any) -> np.ndarray:
        return self.predict_with(X, self.route(X)[0])

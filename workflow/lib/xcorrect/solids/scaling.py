"""What is done to the features before any model sees them."""

from typing import Self

import numpy as np


class Scaling:
    """Fills gaps with the training median, clips to the training range, and standardises.

    Clipping keeps a feature that is nearly always zero, as the f share is, from throwing one prediction
    far off. A constant or empty feature becomes zero. scikit-learn's three transformers for this take
    longer than a ridge path does.
    """

    def fit(self, X: np.ndarray, y: object = None) -> Self:  # noqa: ARG002
        gaps = np.isnan(X)
        self.fill_ = np.nanmedian(np.where(gaps.all(axis=0), 0.0, X), axis=0)
        filled = np.where(gaps, self.fill_, X)
        self.low_, self.high_, self.mean_ = filled.min(axis=0), filled.max(axis=0), filled.mean(axis=0)
        self.scale_ = np.where(np.isclose(self.low_, self.high_, 1e-12, 1e-12), np.inf, filled.std(axis=0))
        return self

    def transform(self, X: np.ndarray) -> np.ndarray:
        filled = np.where(np.isnan(X), self.fill_, X)
        return (filled.clip(self.low_, self.high_) - self.mean_) / self.scale_

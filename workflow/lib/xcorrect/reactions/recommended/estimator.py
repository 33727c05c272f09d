"""The recommended model as a scikit-learn estimator."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, RegressorMixin

from xcorrect.intervals import interval_factor
from xcorrect.reactions.recommended.correction import Case, Correction, feature_blocks
from xcorrect.reactions.recommended.domain import Domain
from xcorrect.reactions.recommended.evidence import fit_posterior


class RecommendedRegression(RegressorMixin, BaseEstimator):
    """X is a sequence of `Case`. After `fit`, `correction_` also gives intervals and reasons."""

    def __init__(self, fallback: bool = True) -> None:
        self.fallback = fallback

    def fit(self, X: Sequence[Case], y: Any, subsets: Any = None, groups: Any = None) -> Self:
        """Each of `subsets` has its own noise. Leaving out each of `groups` calibrates the intervals."""
        design = np.array([case.features() for case in X])
        target = np.asarray(y, dtype=float) - [case.terms.sum() for case in X]
        subset = np.zeros(len(X), dtype=int) if subsets is None else pd.factorize(np.asarray(subsets))[0]
        group = np.arange(len(X)) if groups is None else pd.factorize(np.asarray(groups))[0]
        posterior = fit_posterior(design, target, feature_blocks(), subset, group)
        spread = np.maximum(np.sqrt(design**2 @ posterior.variance), 1e-9)
        factor = interval_factor(posterior.held_out / spread, group.max() + 1)
        domain = Domain.of(molecule for case in X for molecule, _ in case.molecules)
        self.correction_ = Correction(*posterior[:3], factor, float(spread.max()), domain)
        return self

    def predict(self, X: Sequence[Case]) -> np.ndarray:
        return np.array([self.correction_.estimate(case, self.fallback).predicted for case in X])

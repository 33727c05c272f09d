"""The recommended model as a scikit-learn estimator."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, RegressorMixin

from xcorrect.intervals import interval_factor
from xcorrect.solids.recommended.correction import Correction
from xcorrect.solids.recommended.description import INPUTS, PORTABLE, describe
from xcorrect.solids.recommended.domain import stated_levels
from xcorrect.solids.recommended.evidence import fit_posterior, inverse_covariance, left_out, outlier_weights
from xcorrect.solids.recommended.kernel import LENGTHS, Kernel

# Time grows with the cube of this. It is more than all the enthalpies in the usual compilations.
MOST_TRAINING_ROWS = 3000
USUAL_UNCERTAINTY = 0.02  # eV/atom, where none is stated
NOISES = ("alloy_noise", "salt_noise")


class RecommendedRegression(RegressorMixin, BaseEstimator):
    """X holds rows of the workflow's table.csv, and y is experiment minus DFT, in eV/atom.

    After `fit`, `correction_` also gives intervals and reasons. A `portable` model reads only what carries
    over to other programs. `random_state` picks the rows of a table that is too large.
    """

    def __init__(self, portable: bool = False, random_state: int = 0) -> None:
        self.portable = portable
        self.random_state = random_state

    def fit(self, X: pd.DataFrame, y: Any, groups: Any = None) -> Self:
        """Leaving out each of `groups` calibrates the intervals. By default they are the chemical systems."""
        kept = self._sample(len(X))
        rows, target = X.iloc[kept], np.asarray(y, dtype=float)[kept]
        known = self._inputs(rows).dropna(axis=1, how="all").reset_index(drop=True)
        described = describe(known)
        classes = described.is_salt.astype(int)
        posterior = fit_posterior(
            Kernel(described).parts(described), target, _stated_variances(rows), classes
        )
        systems = map(bytes, np.split(described.elements.astype(np.uint8), described.shares.indptr[1:-1]))
        group = pd.factorize(pd.Series(list(systems) if groups is None else np.asarray(groups)[kept]))[0]
        levels, scaled = posterior.levels + USUAL_UNCERTAINTY**2, np.empty(len(kept))
        for members in pd.Series(group).groupby(group).indices.values():
            residuals, variances = left_out(posterior.inverse, target, members)
            scaled[members] = residuals / np.sqrt(
                variances - posterior.noise[members] + levels[classes[members]]
            )
        self.best_params_ = posterior.weights | dict(zip(NOISES, posterior.levels.tolist(), strict=True))
        self.correction_ = Correction(
            levels=sorted(set(stated_levels(rows))),
            weights=posterior.weights,
            lengths=LENGTHS,
            noise_levels=levels.tolist(),
            interval_factor=interval_factor(scaled, group.max() + 1),
            raw_margin=interval_factor(target, group.max() + 1),
            known=known.assign(dual=posterior.inverse @ target, noise=posterior.noise).round(8),
        )
        return self

    def predict(self, X: pd.DataFrame) -> np.ndarray:
        return self.correction_.predict(X)

    def leave_out(
        self, X: pd.DataFrame, y: np.ndarray, groups: Sequence[np.ndarray], outside: np.ndarray
    ) -> list[np.ndarray]:
        """Predictions for each group of rows from all other rows, in closed form.

        Scaling, weights and noise are learnt from the rows `outside` every group.
        """
        fitted = self.fit(X[outside], y[outside]).correction_
        grouped = np.flatnonzero(~outside)
        used = np.r_[np.flatnonzero(outside)[self._sample(outside.sum())], grouped]
        described = describe(X.iloc[used].reindex(columns=fitted.inputs))
        kernel = Kernel(described, scaled_by=describe(fitted.known)).total(described, fitted.weights)
        levels = np.array([self.best_params_[name] for name in NOISES])
        sound = levels[described.is_salt[-len(grouped) :].astype(int)] + _stated_variances(X.iloc[grouped])
        trust = outlier_weights((y[grouped] - fitted.predict(X.iloc[grouped])) ** 2, sound)
        inverse = inverse_covariance(kernel, np.r_[fitted.known["noise"], sound / trust])
        return [y[rows] - left_out(inverse, y[used], pd.Index(used).get_indexer(rows))[0] for rows in groups]

    def _sample(self, rows: int) -> np.ndarray:
        return np.sort(np.random.default_rng(self.random_state).permutation(rows)[:MOST_TRAINING_ROWS])

    def _inputs(self, rows: pd.DataFrame) -> pd.DataFrame:
        return rows.reindex(columns=list(PORTABLE if self.portable else INPUTS))


def _stated_variances(rows: pd.DataFrame) -> np.ndarray:
    stated = rows.reindex(columns=["dHf_expt_uncertainty"]).to_numpy(dtype=float)[:, 0]
    return np.nan_to_num(stated, nan=USUAL_UNCERTAINTY) ** 2

"""Partial dependence of DFT's absolute error on each feature."""

import numpy as np
import pandas as pd
from pygam import GammaGAM
from scipy.stats import t

from xcorrect.solids.evaluation.dataset import Dataset
from xcorrect.solids.evaluation.outcome import Outcome
from xcorrect.solids.explanation.gamma_gam import FEWEST_SPLINES, Attempt, search_gamma_gam, spline_count

SMALLEST_ERROR = 1e-3  # eV/atom; the gamma distribution has no zero, and no measurement is this good
GRID_POINTS = 60
COLUMNS = {
    "dependence": ["feature", "value", "effect", "low", "high"],
    "impact": ["rank", "feature", "impact"],
    "penalties": list(Attempt._fields),
}


def partial_dependence(data: Dataset) -> Outcome:
    """Effects are on the natural logarithm of the absolute error, and average zero over the compounds.

    A feature's impact is the standard deviation of its effect over the compounds.
    """
    features = data.features.loc[:, data.features.nunique() > 1]
    names = list(features.columns)
    if not names or spline_count(*features.shape) < FEWEST_SPLINES:
        reason = (
            f"No partial dependence: the GAM needs a feature that varies, and more than {FEWEST_SPLINES} "
            f"compounds for each. The table has {len(features)} compounds and {len(names)} such features."
        )
        return Outcome.of(COLUMNS, [reason])
    X = features.fillna(features.median()).to_numpy()
    gam, attempts = search_gamma_gam(X, np.abs(data.error).clip(min=SMALLEST_ERROR))
    failed = [f"{attempt.lam:.3g} ({attempt.outcome})" for attempt in attempts if np.isnan(attempt.gcv)]
    notes = [f"The GAM failed at the penalties {', '.join(failed)}." if failed else "", *data.remarks]
    penalties = pd.DataFrame(attempts).round(6)
    if gam is None:
        return Outcome.of(COLUMNS, ["No partial dependence: no GAM converged.", *notes], penalties=penalties)
    covariance = _covariance(gam, X)
    curves = [_curve(gam, covariance, X, term).assign(feature=name) for term, name in enumerate(names)]
    impacts = {name: gam.partial_dependence(term, X).std() for term, name in enumerate(names)}
    ranked = sorted(names, key=lambda name: -impacts[name])
    ranking = [(rank, name, round(impacts[name], 6)) for rank, name in enumerate(ranked, 1)]
    notes.insert(0, f"The features of the highest impact are {', '.join(ranked[:3])}.")
    return Outcome.of(COLUMNS, notes, dependence=pd.concat(curves), impact=ranking, penalties=penalties)


def _covariance(gam: GammaGAM, X: np.ndarray) -> np.ndarray:
    """The coefficients' Bayesian covariance. pyGAM's leaves out the bias of smoothing, so its bands are too
    narrow. With a gamma response and a log link, all weights are one."""
    basis = gam.terms.build_columns(X)
    return (
        np.linalg.inv((basis.T @ basis + gam.terms.build_penalties()).toarray())
        * gam.statistics_["scale"] ** 2
    )


def _curve(gam: GammaGAM, covariance: np.ndarray, X: np.ndarray, term: int) -> pd.DataFrame:
    """One effect with its pointwise 95% band, both relative to the effect's mean over the compounds."""
    grid = gam.generate_X_grid(term, n=GRID_POINTS)
    basis = gam.terms.build_columns(grid, term).toarray()
    basis -= gam.terms.build_columns(X, term).toarray().mean(axis=0)
    own = gam.terms.get_coef_indices(term)
    effect = basis @ gam.coef_[own]
    deviation = np.sqrt((basis @ covariance[np.ix_(own, own)] * basis).sum(axis=1))
    reach = t.ppf(0.975, len(X) - gam.statistics_["edof"]) * deviation
    curve = {"value": grid[:, term], "effect": effect, "low": effect - reach, "high": effect + reach}
    return pd.DataFrame(curve).round(6)

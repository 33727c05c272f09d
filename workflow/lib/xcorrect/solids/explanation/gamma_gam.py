"""pyGAM's GammaGAM over a grid of penalties, with every failed fit accounted for."""

import contextlib
import io
import warnings
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from pygam import GammaGAM, s
from pygam.terms import TermList

FEWEST_SPLINES, MOST_SPLINES = 4, 10
PENALTIES = tuple(np.logspace(3, -2, 11))  # smoothest first, since each fit starts from the last
# The roughness penalty leaves straight lines free, and correlated features then get huge slopes that cancel.
RIDGE = 1.0


class Attempt(NamedTuple):
    lam: float
    outcome: str
    gcv: float = np.nan
    degrees_of_freedom: float = np.nan


def spline_count(rows: int, features: int) -> int:
    """pyGAM 0.12 drops directions of the solution if coefficients outnumber rows, so they must not."""
    return min(MOST_SPLINES, (rows - 1) // features)


def search_gamma_gam(
    X: np.ndarray, y: np.ndarray, penalties: Sequence[float] = PENALTIES, iterations: int = 200
) -> tuple[GammaGAM | None, list[Attempt]]:
    """The converged fit of the lowest GCV score, if there is one, and what became of each penalty.

    pyGAM's gridsearch would accept a fit that has not converged, and crashes if all of them fail.
    """
    splines = spline_count(*X.shape)
    converged: list[GammaGAM] = []
    attempts = []
    for lam in penalties:
        shape = {"n_splines": splines, "penalties": ["derivative", "l2"], "lam": [lam, RIDGE]}
        gam = GammaGAM(TermList(*(s(column, **shape) for column in range(X.shape[1]))), max_iter=iterations)
        if converged:
            gam.coef_ = converged[-1].coef_
        if problem := _fit(gam, X, y):
            attempts.append(Attempt(lam, problem))
        else:
            attempts.append(Attempt(lam, "converged", gam.statistics_["GCV"], gam.statistics_["edof"]))
            converged.append(gam)
    return min(converged, key=lambda gam: gam.statistics_["GCV"], default=None), attempts


def _fit(gam: GammaGAM, X: np.ndarray, y: np.ndarray) -> str | None:
    """What went wrong, if anything. pyGAM only prints or warns of most of it."""
    try:
        with contextlib.redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
            gam.fit(X, y)
    except ValueError:
        return "diverged"
    if not gam.logs_["diffs"][-1] < gam.tol:
        return "did not converge"
    if not np.isfinite(gam.statistics_["GCV"]):
        return "diverged"
    # Past this point the GCV score's denominator changes sign, and it rewards interpolation.
    return "too flexible to score" if 1.4 * gam.statistics_["edof"] >= len(y) else None

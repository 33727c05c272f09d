"""The ionicity at which DFT's absolute error steps."""

import numpy as np
import pandas as pd

from xcorrect.claims import SMALLEST_GROUP
from xcorrect.solids.evaluation.dataset import MEV, Dataset
from xcorrect.solids.evaluation.outcome import Outcome
from xcorrect.solids.evaluation.protocols import space_folds

SMALLEST_SHARE = 0.1
SIGNIFICANCE = 0.05
COLUMNS = {
    "threshold": [
        *("threshold", "low", "high", "p_value", "n_below", "n_above", "mae_below", "mae_above"),
        *("held_out_mae_below", "held_out_mae_above"),
    ]
}


def best_step(x: np.ndarray, y: np.ndarray) -> tuple[float, float]:
    """Where one step in y fits best by least squares, and the squared error that it removes.

    Each side keeps a tenth of the points, and at least ten. Both are NaN if no cut does.
    """
    order = np.argsort(x, kind="stable")
    x, size = x[order], len(x)
    below = np.arange(1, size)
    fewest = max(SMALLEST_GROUP, SMALLEST_SHARE * size)
    allowed = (np.diff(x) > 0) & (np.minimum(below, size - below) >= fewest)
    if not allowed.any():
        return np.nan, np.nan
    gains = np.cumsum(y[order] - y.mean())[:-1] ** 2 * size / (below * (size - below))
    cut = np.where(allowed, gains, -1).argmax()
    return (x[cut] + x[cut + 1]) / 2, gains[cut]


def find_threshold(data: Dataset, resamples: int, seed: int) -> Outcome:
    """The step, its 95% bootstrap interval, and a permutation test of whether there is a step at all."""
    ionicity, errors = data.features["ionicity"].to_numpy(), np.abs(data.error) * MEV
    known = ~np.isnan(ionicity)
    x, y = ionicity[known], errors[known]
    threshold, gain = best_step(x, y)
    if np.isnan(threshold):
        reason = (
            f"No ionicity threshold: each side needs {SMALLEST_GROUP} compounds, and the table has "
            f"{len(x)} with an ionicity, of {len(set(x))} distinct values."
        )
        return Outcome.of(COLUMNS, [reason])
    random = np.random.default_rng(seed)
    draws = (random.integers(len(x), size=len(x)) for _ in range(resamples))
    low, high = pd.Series([best_step(x[rows], y[rows])[0] for rows in draws]).quantile([0.025, 0.975])
    as_large = sum(best_step(x, random.permutation(y))[1] >= gain for _ in range(resamples))
    p_value = (as_large + 1) / (resamples + 1)

    unseen = np.full(len(errors), np.nan)  # each compound's threshold, found without its fold
    for fold in space_folds(data, seed):
        train = fold.train[known[fold.train]]
        unseen[fold.test] = best_step(ionicity[train], errors[train])[0]
    sides = [ionicity <= threshold, ionicity > threshold, ionicity <= unseen, ionicity > unseen]
    means = [round(pd.Series(errors[side]).mean(), 2) for side in sides]
    row = (*np.round([threshold, low, high, p_value], 6), sides[0].sum(), sides[1].sum(), *means)
    note = (
        f"The absolute error steps from {means[0]:.0f} to {means[1]:.0f} meV/atom at an ionicity of "
        f"{threshold:.3f} (95% interval {low:.3f} to {high:.3f}; p = {p_value:.3f} against no step)."
    )
    doubt = "A step of this size may be chance." if p_value >= SIGNIFICANCE else ""
    return Outcome.of(COLUMNS, [note, doubt], threshold=[row])

"""Errors of reaction energies, in kcal/mol or percent."""

from typing import Any

import numpy as np
import pandas as pd

# A smaller reference counts as this in a percentage, so that zero breaks nothing. GMTKN55 has none below it.
SMALLEST_REFERENCE = 0.01
# GMTKN55's mean of its subsets' mean absolute references, as first published.
WTMAD2_SCALE = 56.84


def percent_weights(reference: Any) -> np.ndarray:
    return 100 / np.maximum(np.abs(np.asarray(reference, dtype=float)), SMALLEST_REFERENCE)


def wtmad2_weights(reference: Any, subset: Any, scale: float | None = WTMAD2_SCALE) -> np.ndarray:
    """`scale` over the mean absolute reference of each reaction's subset. None takes it from the data."""
    codes = pd.factorize(np.asarray(subset))[0]
    means = np.bincount(codes, np.abs(np.asarray(reference, dtype=float))) / np.bincount(codes)
    return (means.mean() if scale is None else scale) / np.maximum(means[codes], SMALLEST_REFERENCE)


def errors(predicted: Any, reference: Any, subset: Any) -> dict[str, float]:
    error = np.asarray(predicted, dtype=float) - np.asarray(reference, dtype=float)
    return {
        "mape": float(np.mean(np.abs(error) * percent_weights(reference))),
        "mae": float(np.mean(np.abs(error))),
        "rmsd": float(np.sqrt(np.mean(error**2))),
        "sigma": float(np.std(error)),
        "wtmad2": float(np.mean(np.abs(error) * wtmad2_weights(reference, subset))),
    }

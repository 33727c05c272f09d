"""The weight of each part of the kernel and the noise of each measurement, by MacKay's updates."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from scipy.linalg import cholesky, lapack

UPDATES = 15
# Of the noise, which follows Student's t. A few measurements are wrong by 0.5 eV/atom.
DEGREES_OF_FREEDOM = 2
IMAGINED = 5
# In eV/atom.
FIRST_PART, FIRST_NOISE, LEAST_NOISE = 0.02, 0.04, 0.005


class Posterior(NamedTuple):
    weights: dict[str, float]
    levels: np.ndarray  # by class, the variance of a sound measurement beyond its stated uncertainty
    noise: np.ndarray  # each measurement's variance, which is large for an outlier
    inverse: np.ndarray  # of the covariance


def fit_posterior(
    parts: Iterable[tuple[str, np.ndarray]], target: np.ndarray, stated: np.ndarray, classes: np.ndarray
) -> Posterior:
    """`stated` is each measurement's variance according to its source, and `classes` are 0 or 1."""
    size = len(target)
    # The parts are symmetric, so half of each is kept, and an entry off the diagonal counts twice.
    upper = np.triu(np.ones((size, size), bool))
    halves = {name: part[upper] for name, part in parts}
    names, counts_twice = list(halves), ~np.eye(size, dtype=bool)[upper]
    flat = np.array([halves.pop(name) for name in names])
    reach, kernel = flat[:, ~counts_twice].mean(axis=1), np.zeros((size, size))
    weights = np.divide(FIRST_PART**2, reach, out=np.zeros(len(flat)), where=reach > 1e-12)
    levels, trust = np.full(2, FIRST_NOISE**2), np.ones(size)
    for update in range(UPDATES + 1):
        noise = (levels[classes] + stated) / trust
        kernel[upper] = weights @ flat
        inverse = inverse_covariance(kernel, noise)
        if update == UPDATES:
            break
        dual = inverse @ target
        found, expected = (flat @ (m[upper] * (1 + counts_twice)) for m in (np.outer(dual, dual), inverse))
        weights *= np.clip(found / np.maximum(expected, 1e-300), 0.1, 10)
        residual, freedom = noise * dual, noise * inverse.diagonal()
        # A few imagined measurements that agree with the other class steady a small class.
        sums, counts = np.bincount(classes, residual**2 / noise, 2) * levels, np.bincount(classes, freedom, 2)
        pooled = sums.sum() / counts.sum()
        levels = np.maximum((sums + IMAGINED * pooled) / (counts + IMAGINED), LEAST_NOISE**2)
        trust = outlier_weights(residual**2 + noise * (1 - freedom), levels[classes] + stated)
    return Posterior(dict(zip(names, weights.tolist(), strict=True)), levels, noise, inverse)


def outlier_weights(squared_residuals: np.ndarray, variances: np.ndarray) -> np.ndarray:
    return (DEGREES_OF_FREEDOM + 1) / (DEGREES_OF_FREEDOM + squared_residuals / variances)


def inverse_covariance(kernel: np.ndarray, noise: np.ndarray) -> np.ndarray:
    """Reads only the kernel's upper triangle."""
    covariance = kernel.T.copy(order="F")
    np.fill_diagonal(covariance, kernel.diagonal() + noise)
    factor = cholesky(covariance, lower=True, overwrite_a=True, check_finite=False)
    half = lapack.dpotri(factor, lower=True, overwrite_c=True)[0].T
    inverse = np.add(half, half.T, order="C")
    np.fill_diagonal(inverse, half.diagonal())
    return inverse


def left_out(inverse: np.ndarray, target: np.ndarray, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The residuals of some rows when they are left out together, and their variances, noise included."""
    covariance = np.linalg.inv(inverse[np.ix_(rows, rows)])
    return covariance @ (inverse[rows] @ target), covariance.diagonal()

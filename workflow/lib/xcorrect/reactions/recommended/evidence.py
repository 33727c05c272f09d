"""Robust Bayesian linear regression, with a prior scale for each block of columns and a noise level for each
subset of rows. Both are learned from the data by MacKay's updates of the evidence.
"""

from typing import NamedTuple

import numpy as np
from scipy.linalg import blas, cholesky, lapack

UPDATES = 6
DEGREES_OF_FREEDOM = 4  # of the noise, which follows Student's t
LEAST_NOISE = 0.01  # kcal/mol
# Reactions of one subset share errors that the evidence takes for signal. More noise makes up for it.
NOISE_FACTORS = (1, 4, 16)


class Posterior(NamedTuple):
    mean: np.ndarray
    variance: np.ndarray  # of each coefficient by itself
    prior: np.ndarray  # variance
    held_out: np.ndarray  # each row's residual when its group is left out


def fit_posterior(
    design: np.ndarray, target: np.ndarray, block: np.ndarray, subset: np.ndarray, group: np.ndarray
) -> Posterior:
    """`block` numbers the columns from 0, and `subset` and `group` the rows."""
    sizes = np.square(design).sum(axis=0)
    used = sizes > 1e-6 * np.minimum(np.bincount(block, sizes)[block], 1) + 1e-12
    rows = np.asfortranarray(design[:, used])
    scales, noise = _hyperparameters(rows, target, block[used], subset, block.max() + 1)
    prior = scales[block]
    kernel = blas.dsyrk(1, rows * np.sqrt(prior[used]), lower=True)
    trials = []
    for factor in NOISE_FACTORS:
        whitener = _whitener(kernel, factor * noise)
        dual = whitener.T @ (whitener @ target)
        residuals = _leave_groups_out(whitener, dual, group)
        trials.append((np.mean(np.abs(residuals) / _typical(target, subset)), whitener, dual, residuals))
    _, whitener, dual, residuals = min(trials, key=lambda trial: trial[0])
    mean, variance = np.zeros(len(block)), prior.copy()
    mean[used] = prior[used] * (rows.T @ dual)
    variance[used] -= prior[used] ** 2 * _information(whitener, rows)
    return Posterior(mean, np.maximum(variance, 0), prior, residuals)


def _hyperparameters(
    rows: np.ndarray, target: np.ndarray, block: np.ndarray, subset: np.ndarray, blocks: int
) -> tuple[np.ndarray, np.ndarray]:
    level = 0.2 * _typical(target, subset) ** 2
    weight = np.ones(len(target))
    reach = np.bincount(block, np.mean(np.square(rows) / level[:, None], axis=0), blocks)
    scales = np.divide(1, reach, out=np.zeros(blocks), where=reach > 0)
    for _ in range(UPDATES):
        noise = level / weight
        whitener = _whitener(blas.dsyrk(1, rows * np.sqrt(scales[block]), lower=True), noise)
        dual, precision = whitener.T @ (whitener @ target), np.square(whitener).sum(axis=0)
        found = np.bincount(block, np.square(rows.T @ dual), blocks)
        expected = np.bincount(block, _information(whitener, rows), blocks)
        scales *= np.clip(found / np.maximum(expected, 1e-300), 0.05, 20)
        residual, freedom = noise * dual, noise * precision
        # One imagined reaction at the former level steadies the small subsets.
        level = (np.bincount(subset, weight * residual**2)[subset] + level) / (
            np.bincount(subset, freedom)[subset] + 1
        )
        level = np.maximum(level, LEAST_NOISE**2)
        weight = (DEGREES_OF_FREEDOM + 1) / (
            DEGREES_OF_FREEDOM + (residual**2 + noise * (1 - freedom)) / level
        )
    return scales, level / weight


def _typical(target: np.ndarray, subset: np.ndarray) -> np.ndarray:
    return np.maximum(np.bincount(subset, np.abs(target)) / np.bincount(subset), LEAST_NOISE)[subset]


def _whitener(kernel: np.ndarray, noise: np.ndarray) -> np.ndarray:
    """The inverse Cholesky factor of the covariance. Only the kernel's lower triangle is read."""
    covariance = kernel.copy(order="F")
    np.fill_diagonal(covariance, kernel.diagonal() * (1 + 1e-12) + noise)
    factor = cholesky(covariance, lower=True, overwrite_a=True, check_finite=False)
    return lapack.dtrtri(factor, lower=True, overwrite_c=True)[0]


def _information(whitener: np.ndarray, rows: np.ndarray) -> np.ndarray:
    whitened = blas.dtrmm(1, whitener, rows, lower=True)
    return np.einsum("ij,ij->j", whitened, whitened)


def _leave_groups_out(whitener: np.ndarray, dual: np.ndarray, group: np.ndarray) -> np.ndarray:
    """In closed form, from the groups' blocks of the inverse covariance."""
    residuals = np.empty(len(dual))
    for number in range(group.max() + 1):
        members = group == number
        residuals[members] = np.linalg.solve(whitener[:, members].T @ whitener[:, members], dual[members])
    return residuals

"""The exact minimum of a weighted absolute loss with a ridge penalty, by an interior point method."""

import numpy as np
from scipy.linalg import cho_factor, cho_solve

MOST_STEPS = 60


def fit_absolute(
    design: np.ndarray, target: np.ndarray, weights: np.ndarray, ridge: np.ndarray, tolerance: float = 1e-9
) -> np.ndarray:
    """The b that minimises sum(weights * |target - design @ b|) + sum(ridge * b**2) / 2.

    The residual is split into parts `over` and `under`, both positive, with dual variables in (-1, 1).
    Each of Mehrotra's steps then costs one ridge regression. The design and the penalty together must
    determine b.
    """
    rows, goal = design * weights[:, None], target * weights
    coefficients, dual = np.zeros(design.shape[1]), np.zeros(len(goal))
    margin = np.abs(goal).mean() + 1e-12
    over, under = np.maximum(goal, 0) + margin, np.maximum(-goal, 0) + margin
    for _ in range(MOST_STEPS):
        below, above = 1 - dual, 1 + dual
        gap = over @ below + under @ above
        if gap < tolerance * (over.sum() + under.sum() + 1e-3 * margin):
            break
        stiffness = 1 / (over / below + under / above)
        scaled = rows * np.sqrt(stiffness)[:, None]
        normal = scaled.T @ scaled
        normal.flat[:: len(normal) + 1] += ridge + 1e-13 * normal.diagonal()
        factor = cho_factor(normal, check_finite=False)
        residual, imbalance = goal - rows @ coefficients, rows.T @ dual - ridge * coefficients
        aim_over = aim_under = np.zeros(len(goal))
        for is_predictor in (True, False):
            shifted = residual - aim_over / below + aim_under / above
            step = cho_solve(factor, rows.T @ (stiffness * shifted) + imbalance, check_finite=False)
            dual_step = stiffness * (shifted - rows @ step)
            over_step = (aim_over + over * dual_step) / below - over
            under_step = (aim_under - under * dual_step) / above - under
            shrinking = (-over_step / over, -under_step / under, dual_step / below, -dual_step / above)
            length = 0.995 / max(0.995, *(part.max() for part in shrinking))
            if is_predictor:
                left = (over + length * over_step) @ (below - length * dual_step)
                left += (under + length * under_step) @ (above + length * dual_step)
                centre = (left / gap) ** 3 * gap / (2 * len(goal))
                aim_over, aim_under = centre + over_step * dual_step, centre - under_step * dual_step
        coefficients += length * step
        dual += length * dual_step
        over += length * over_step
        under += length * under_step
    return coefficients

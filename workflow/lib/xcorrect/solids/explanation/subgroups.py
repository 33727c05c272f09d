"""Exhaustive search for the conjunction of up to three thresholds that marks the lowest errors.

The objective is the impact of Sutton et al., Nat. Commun. 11, 4428 (2020): the subgroup's share of the rows
times the fall in mean error within it. That is a sum over its rows of (mean error - own error) / n, so a
matrix product scores many subgroups at once, and the positive terms alone bound every refinement.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

QUANTILES = np.linspace(0.1, 0.9, 9)
MARGIN = 1e-12  # a longer selector must win by more than rounding


class Condition(NamedTuple):
    feature: str
    at_most: bool
    value: float

    def __str__(self) -> str:
        return f"{self.feature} {'<=' if self.at_most else '>'} {self.value:g}"

    def holds(self, features: pd.DataFrame) -> np.ndarray:
        """False where the feature is empty."""
        values = features[self.feature].to_numpy()
        return values <= self.value if self.at_most else values > self.value


def select(selector: Sequence[Condition], features: pd.DataFrame) -> np.ndarray:
    return np.all([np.ones(len(features), bool), *(part.holds(features) for part in selector)], axis=0)


def impact(inside: np.ndarray, errors: np.ndarray) -> float:
    return float(inside @ (errors.mean() - errors) / len(errors))


def decile_conditions(features: pd.DataFrame) -> list[Condition]:
    """Both sides of each feature's deciles, rounded so that the printed selector is the one evaluated."""
    conditions = []
    for name, column in features.items():
        values = column.dropna().to_numpy()
        cuts = {float(f"{cut:.3g}") for cut in np.quantile(values, QUANTILES)} if len(values) else set()
        useful = sorted(cut for cut in cuts if values.min() <= cut < values.max())
        conditions += [Condition(str(name), at_most, cut) for cut in useful for at_most in (True, False)]
    return conditions


def best_selector(features: pd.DataFrame, errors: np.ndarray) -> list[Condition]:
    """The selector of the highest impact, and the shortest of equals. Empty if none lowers the error."""
    conditions = decile_conditions(features)
    if not conditions:
        return []
    member = np.array([condition.holds(features) for condition in conditions], dtype=float)
    gains = (errors.mean() - errors) / len(errors)
    best = 0.0
    chosen: tuple[int, ...] = ()
    for scores in (member @ gains, (member * gains) @ member.T):
        if scores.max() > best + MARGIN:
            best, chosen = scores.max(), _peak(scores)

    bounds = (member * gains.clip(min=0)) @ member.T
    untried = np.ones(len(conditions), bool)
    for first in np.argsort(-(member @ gains), kind="stable"):  # good ones early tighten the bound
        untried[first] = False
        others = np.flatnonzero(untried & (bounds[first] > best + MARGIN))
        if len(others) < 2:
            continue
        rows = np.flatnonzero(member[first])
        within = member[others][:, rows]
        scores = (within * gains[rows]) @ within.T
        if scores.max() > best + MARGIN:
            best, chosen = scores.max(), (first, *others[list(_peak(scores))])
    return [conditions[index] for index in sorted(chosen)]


def _peak(scores: np.ndarray) -> tuple[int, ...]:
    return tuple(map(int, np.unravel_index(scores.argmax(), scores.shape)))

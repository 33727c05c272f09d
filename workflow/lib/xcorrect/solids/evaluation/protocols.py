"""How compounds are held out."""

from typing import NamedTuple

import numpy as np
from sklearn.model_selection import GroupKFold, GroupShuffleSplit

from xcorrect.solids.evaluation.dataset import Dataset

FEWEST_FORMULAS = 20
SPACE_FOLDS = 10
TEST_SHARE = 0.2


class Split(NamedTuple):
    protocol: str
    number: int
    train: np.ndarray
    test: np.ndarray
    groups: np.ndarray  # of every row; what stays together in the inner folds too


def random_splits(data: Dataset, count: int, seed: int) -> list[Split]:
    """Seeded 80/20 splits; none if the table is too small.

    Polymorphs stay together, since they often share one measurement.
    """
    groups = data.table["reduced"].to_numpy()
    if len(set(groups)) < FEWEST_FORMULAS:
        return []
    splitters = [GroupShuffleSplit(1, test_size=TEST_SHARE, random_state=seed + i) for i in range(count)]
    return [
        Split("random", number, *next(splitter.split(groups, groups=groups)), groups)  # type: ignore[call-arg]
        for number, splitter in enumerate(splitters)
    ]


def space_folds(data: Dataset, seed: int) -> list[Split]:
    """Ten folds in which compounds of the same elements stay together; none if the table is too small."""
    groups = data.table["system"].to_numpy()
    if data.table["reduced"].nunique() < FEWEST_FORMULAS or len(set(groups)) < SPACE_FOLDS:
        return []
    folds = GroupKFold(SPACE_FOLDS, shuffle=True, random_state=seed).split(groups, groups=groups)
    return [
        Split("chemical_space", number, train, test, groups) for number, (train, test) in enumerate(folds)
    ]


def shortfall(data: Dataset) -> str:
    return (
        f"Holding compounds out takes {FEWEST_FORMULAS} formulas with an experimental value, and for "
        f"chemical_space {SPACE_FOLDS} chemical systems; the table has {data.table['reduced'].nunique()} "
        f"in {data.table['system'].nunique()} systems."
    )

"""Which reactions train a model, and which judge it."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd
from sklearn.model_selection import GroupKFold, KFold

from xcorrect.errors import InputError
from xcorrect.reactions.levels import Level
from xcorrect.reactions.table import at_level

RANDOM_FOLDS, SUBSET_FOLDS = 5, 10


class Split(NamedTuple):
    protocol: str
    fold: int
    train: pd.DataFrame
    test: pd.DataFrame


def splits(table: pd.DataFrame, level: Level, seed: int) -> Iterator[Split]:
    """`in_sample`, `random` and `by_subset`. A reaction is in the same fold at every level of the table."""
    known = table.dropna(subset="reference")
    reactions, rows = known.drop_duplicates("reaction"), at_level(known, level)
    if len(rows):
        yield Split("in_sample", 0, rows, rows)
    random = KFold(RANDOM_FOLDS, shuffle=True, random_state=seed)
    folds = {"random": random.split(reactions)} if len(reactions) >= RANDOM_FOLDS else {}
    if (groups := reactions["group"].nunique()) > 1:
        folds["by_subset"] = GroupKFold(min(SUBSET_FOLDS, groups)).split(reactions, groups=reactions["group"])
    for protocol, parts in folds.items():
        for fold, (_, held_out) in enumerate(parts):
            is_test = np.asarray(rows["reaction"].isin(reactions["reaction"].iloc[held_out]))
            if is_test.any() and not is_test.all():
                yield Split(protocol, fold, rows[~is_test], rows[is_test])
    if len(rows) and len(unknown := at_level(table[table["reference"].isna()], level)):
        yield Split("external", 0, rows, unknown)


def set_splits(
    own: pd.DataFrame, base: pd.DataFrame | None, role: str, level: Level, seed: int
) -> list[Split]:
    """A `test` set is predicted from its base. A `train` set is cross-validated, with its base if any."""
    if base is None:
        return list(splits(own, level, seed))
    if role == "test":
        rows = at_level(own, level)
        return [Split("external", 0, at_level(base, level), rows)] if len(rows) else []
    if shared := sorted(set(own["reaction"]) & set(base["reaction"])):
        raise InputError(f"The base set has a reaction named {shared[0]!r} too. Rename yours.")
    return list(splits(pd.concat([base, own], ignore_index=True), level, seed))

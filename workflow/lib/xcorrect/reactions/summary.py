"""Errors of each model, from its predictions."""

import pandas as pd

from xcorrect.reactions.metrics import errors
from xcorrect.reactions.routed import FULL

KEYS = ["functional", "basis", "protocol", "model"]
COLUMNS = [*KEYS, "superset", "n", "mape", "mae", "rmsd", "sigma", "wtmad2"]


def summarise(predictions: pd.DataFrame) -> pd.DataFrame:
    """Pooled over the folds, for all reactions (FULL) and each superset. The model `dft` is uncorrected."""
    known = predictions.dropna(subset="reference")
    raw = known.drop_duplicates([*KEYS[:3], "reaction"])
    rows = []
    for keys, whole in pd.concat([raw.assign(model="dft", predicted=raw["dft"]), known]).groupby(
        KEYS, sort=False
    ):
        for name, part in [(FULL, whole), *whole.groupby("superset")]:
            if name and (name != FULL or part is whole):
                measured = errors(part["predicted"], part["reference"], part["subset"])
                rows.append((*keys, name, len(part), *measured.values()))
    return pd.DataFrame(rows, columns=COLUMNS)

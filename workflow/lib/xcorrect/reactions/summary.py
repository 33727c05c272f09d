"""Errors of each model, from its predictions."""

import math

import pandas as pd

from xcorrect.reactions.metrics import errors
from xcorrect.reactions.routed import FULL

KEYS = ["functional", "basis", "protocol", "model"]
COLUMNS = [*KEYS, "superset", "n", "mape", "mae", "rmsd", "sigma", "wtmad2", "coverage"]


def summarise(predictions: pd.DataFrame) -> pd.DataFrame:
    """Pooled over the folds, for all reactions (FULL) and each superset. The model `dft` is uncorrected.

    `coverage` is the share of references inside the model's interval, if it gives one.
    """
    known = predictions.dropna(subset="reference")
    known = known.reindex(columns=known.columns.union(["lower", "upper", "without_fallback"], sort=False))
    raw = known.drop_duplicates([*KEYS[:3], "reaction"])
    unguarded = known[known["protocol"] == "external"].dropna(subset="without_fallback")
    models = [
        raw.assign(model="dft", predicted=raw["dft"], lower=math.nan),
        known,
        unguarded.assign(
            model="recommended_without_fallback", predicted=unguarded["without_fallback"], lower=math.nan
        ),
    ]
    rows = []
    for keys, whole in pd.concat(models).groupby(KEYS, sort=False):
        classes = [(name, part) for name, part in whole.groupby("superset") if name not in ("", FULL)]
        for name, part in [(FULL, whole), *classes]:
            measured = errors(part["predicted"], part["reference"], part["subset"])
            inside = part["reference"].between(part["lower"], part["upper"]).where(part["lower"].notna())
            rows.append((*keys, name, len(part), *measured.values(), inside.astype(float).mean()))
    return pd.DataFrame(rows, columns=COLUMNS)

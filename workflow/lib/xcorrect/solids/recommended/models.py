"""Folders of fitted corrections, and correcting a table with them."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from xcorrect.errors import InputError
from xcorrect.paths import RESOURCES
from xcorrect.solids.recommended.correction import Correction
from xcorrect.solids.recommended.domain import is_among, stated_levels
from xcorrect.solids.stability.known_phases import STABILITY, against_known_phases

SHIPPED = RESOURCES / "solids" / "models"
COLUMNS = ["formula", "level", "dHf_dft", "dHf_pred", "lower", "upper", *STABILITY, "outside", "reasons"]
REASONS = 3


def read_models(folder: str | Path = SHIPPED) -> list[Correction]:
    if not (files := sorted(Path(folder).glob("*.json"))):
        raise InputError(f"{folder} is not a folder of fitted models: it holds no .json file")
    return [Correction.read(file) for file in files]


def correct(table: pd.DataFrame, models: Sequence[Correction]) -> pd.DataFrame:
    """COLUMNS for each row of a table.csv, from the model for its level. With none, DFT stays as it is."""
    table = table.assign(level=stated_levels(table))
    parts = []
    for level, rows in table.groupby("level"):
        model = next((model for model in models if is_among(level, model.levels)), models[0])
        reasons = [_reasons(model, rows.iloc[[number]]) for number in range(len(rows))]
        parts.append(rows[["formula", "level", "dHf_dft"]].join(model.estimate(rows)).assign(reasons=reasons))
    if not parts:
        return pd.DataFrame(columns=COLUMNS)
    corrected = pd.concat(parts).loc[table.index]
    return corrected.join(against_known_phases(corrected))[COLUMNS]


def _reasons(model: Correction, row: pd.DataFrame) -> str:
    largest = list(model.contributions(row).items())[:REASONS]
    return "; ".join(f"{name}: {energy:+.3f}" for name, energy in largest if round(energy, 3))

"""A table of compounds, as the analysis sees it."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd
from pymatgen.core import Composition

from xcorrect.errors import InputError
from xcorrect.solids.feature_names import FEATURES, FURTHER
from xcorrect.solids.models.catalogue import MODELS
from xcorrect.tables import parse_formula, read_csv, reduced_formula

MEV = 1000  # in an eV
MOST_COMPOUNDS = 20_000  # a kernel matrix of more would not fit in memory
NUMBERS = ["dHf_dft", "dHf_expt", *FEATURES]


@dataclass(frozen=True)
class Dataset:
    """The compounds that have both enthalpies, sorted by id so that no result depends on the rows' order.

    `table` gains the columns `reduced` (formula), `system` (such as Fe-O) and `elements` (their number).
    `remarks` say what was set aside.
    """

    table: pd.DataFrame
    compositions: list[Composition]  # fractional
    remarks: list[str]

    @property
    def error(self) -> np.ndarray:
        """Experiment minus DFT, in eV/atom: what the models learn."""
        return (self.table["dHf_expt"] - self.table["dHf_dft"]).to_numpy()

    @property
    def features(self) -> pd.DataFrame:
        return self.table[list(FEATURES)]

    @cached_property
    def fractions(self) -> pd.DataFrame:
        """Atomic fractions, one column an element."""
        amounts = pd.DataFrame([composition.get_el_amt_dict() for composition in self.compositions])
        return amounts.fillna(0.0).sort_index(axis=1)

    @property
    def rows(self) -> pd.DataFrame:
        """All that is known of the compounds, less the measured enthalpy."""
        return self.table.drop(columns="dHf_expt")

    def inputs(self, model: str) -> pd.DataFrame:
        return getattr(self, MODELS[model].inputs)

    def space(self, system: str) -> np.ndarray:
        """The rows of a chemical system and of all its subsystems."""
        foreign = ~self.fractions.columns.isin(system.split("-"))
        return np.flatnonzero(self.fractions.to_numpy(dtype=float) @ foreign == 0)


def read_dataset(path: str | Path) -> Dataset:
    try:
        return make_dataset(read_csv(path))
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def make_dataset(whole: pd.DataFrame) -> Dataset:
    whole = _checked(whole)
    measured = whole.dropna(subset=["dHf_dft", "dHf_expt"]).sort_values("compound")
    if len(measured) > MOST_COMPOUNDS:
        raise InputError(f"{len(measured):,} measured compounds are over the limit of {MOST_COMPOUNDS:,}")
    counts = [parse_formula(formula) for formula in measured["formula"]]
    table = measured.assign(
        reduced=[reduced_formula(count) for count in counts],
        system=["-".join(sorted(count)) for count in counts],
        elements=[len(count) for count in counts],
    )
    table = table[table["elements"] > 1].reset_index(drop=True)
    compositions = [Composition(count).fractional_composition for count in counts if len(count) > 1]

    remarks = []
    if len(table) < len(whole):
        remarks.append(f"Rows left out, as elements or for want of an enthalpy: {len(whole) - len(table)}.")
    if len(table) > 1 and (idle := [name for name in FEATURES if table[name].nunique() < 2]):
        remarks.append(f"Features ignored, as constant or empty: {', '.join(idle)}.")
    return Dataset(table, compositions, remarks)


def _checked(table: pd.DataFrame) -> pd.DataFrame:
    if missing := [name for name in ("compound", "formula", *NUMBERS) if name not in table]:
        raise InputError(f"these columns are missing: {', '.join(missing)}")
    if table[["compound", "formula"]].isna().any(axis=None):
        raise InputError("every row needs a compound and a formula")
    if len(repeated := table["compound"][table["compound"].duplicated()]):
        raise InputError(f"the compound {repeated.iloc[0]!r} is listed twice")
    numbers = table[NUMBERS].apply(pd.to_numeric, errors="coerce").astype(float)
    for row, column in np.argwhere(table[NUMBERS].notna() & ~np.isfinite(numbers)):
        raise InputError(f"{NUMBERS[column]} of {table['compound'].iloc[row]!r} is not a finite number")
    return table[["compound", "formula"]].join([numbers, table.filter(FURTHER)])

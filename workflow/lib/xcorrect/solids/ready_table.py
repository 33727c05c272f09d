"""A user's ready table of features, in the form of the tables that we compute."""

from pathlib import Path

import pandas as pd

from xcorrect.errors import InputError
from xcorrect.solids.feature_names import FEATURES, FURTHER, PAIR_BONDS, STATES
from xcorrect.solids.inputs import enthalpy
from xcorrect.solids.per_element import parse_bonds, parse_states
from xcorrect.tables import at_row, parse_formula, read_table, reduced_formula


def read_ready_table(path: str | Path, unit: str | None = None) -> pd.DataFrame:
    """`unit` serves the enthalpies that state none."""
    given = read_table(path, "features")
    rows: dict[str, int] = {}
    leading = []
    for row in given.itertuples():
        with at_row(path, row.Index):
            name, counts = row.compound or row.path or row.formula, parse_formula(row.formula)
            if rows.setdefault(name, row.Index) != row.Index:
                raise InputError(
                    f"{name!r} is already in row {rows[name]}; name polymorphs in a column `compound`"
                )
            computed = enthalpy(row.dHf_dft, row.dHf_dft_unit or unit, counts)
            measured = enthalpy(row.dHf_expt, row.dHf_expt_unit or unit, counts)
            for state in STATES:
                parse_states(getattr(row, state))
            parse_bonds(getattr(row, PAIR_BONDS))
            leading.append((name, reduced_formula(counts), computed, measured))
    table = pd.DataFrame(leading, given.index, ["compound", "formula", "dHf_dft", "dHf_expt"])
    further = given[list(FURTHER)].replace("", None).dropna(axis=1, how="all")
    return table.astype({"dHf_expt": float}).join([given[list(FEATURES)], further]).reset_index(drop=True)

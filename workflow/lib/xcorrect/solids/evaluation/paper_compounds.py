"""Our table cut down to the paper's compounds, which Bartel's file lists by formula."""

import pandas as pd

from xcorrect.tables import reduced_formula


def on_paper_compounds(table: pd.DataFrame, bartel: pd.DataFrame, use_vasp_scan: bool) -> pd.DataFrame:
    """One row a formula, as in the paper: the measured polymorph that DFT puts lowest.

    With `use_vasp_scan`, Bartel's enthalpy replaces ours.
    """
    vasp_scan = dict(zip(map(reduced_formula, bartel["formula"]), bartel["dHf"], strict=True))
    measured = table.dropna(subset="dHf_expt").sort_values(["dHf_dft", "compound"])
    formulas = measured["formula"].map(reduced_formula)
    if use_vasp_scan:
        measured = measured.assign(dHf_dft=formulas.map(vasp_scan))
    return measured[formulas.isin(vasp_scan) & ~formulas.duplicated()].sort_index()

"""Experimental formation enthalpies, from the table inside pymatgen (Wang et al. 2021)."""

from importlib.metadata import distribution

import pandas as pd

from xcorrect.tables import parse_formula, reduced_formula

FILE = "pymatgen/analysis/compatibility/exp_compounds.json.gz"


def experimental_enthalpies() -> pd.DataFrame:
    """`compound` (a Materials Project id, or missing), `formula`, and enthalpy and uncertainty in eV/atom."""
    path = distribution("pymatgen").locate_file(FILE)
    listed = pd.read_json(str(path), dtype=False, precise_float=True)
    counts = listed["formula"].map(parse_formula)
    atoms = counts.map(lambda elements: sum(elements.values()))
    return pd.DataFrame(
        {
            "compound": listed["mpid"],
            "formula": counts.map(reduced_formula),
            "dHf_expt": listed["exp energy"] / atoms,
            "dHf_expt_uncertainty": listed["uncertainty"].astype(float) / atoms,
        }
    )

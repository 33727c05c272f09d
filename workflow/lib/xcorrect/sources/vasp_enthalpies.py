"""Uncorrected PBE formation enthalpies from VASP, from the Materials Project's energies inside pymatgen."""

import gzip
import json
from importlib.metadata import distribution

import pandas as pd

from xcorrect.tables import reduced_formula

FILE = "pymatgen/analysis/compatibility/calc_compounds.json.gz"


def vasp_enthalpies() -> pd.Series:
    """In eV/atom by reduced formula, for the compounds that were computed without +U."""
    entries = json.loads(gzip.decompress(distribution("pymatgen").locate_file(FILE).read_bytes()))  # type: ignore[attr-defined]
    cells = [(e["composition"], e["energy"]) for e in entries.values() if not e["parameters"]["is_hubbard"]]
    elements = {min(counts): energy / sum(counts.values()) for counts, energy in cells if len(counts) == 1}
    return pd.Series(
        {
            reduced_formula(counts): (energy - sum(elements[e] * n for e, n in counts.items()))
            / sum(counts.values())
            for counts, energy in cells
            if len(counts) > 1 and counts.keys() <= elements.keys()
        }
    )

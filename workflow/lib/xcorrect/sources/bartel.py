"""The solids paper's 1012 compounds, with the VASP SCAN enthalpies of Bartel et al. (2019)."""

from pathlib import Path

import pandas as pd

FILE = "compmatscipy/tests/test_data/SCAN_Hs_from_npj.json"


def read_bartel(folder: str | Path) -> pd.DataFrame:
    """`formula`, and the formation (`dHf`) and decomposition (`dHd`) enthalpies in eV/atom."""
    table = pd.read_json(Path(folder) / FILE, orient="index", convert_axes=False, precise_float=True)
    return table.rename(columns={"H": "dHf", "Hd": "dHd"}).reset_index(names="formula")

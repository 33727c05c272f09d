"""The classes of compounds that the paper reports on."""

from collections.abc import Callable

import pandas as pd
from pymatgen.core import Element

SIZES = {2: "binary", 3: "ternary", 4: "quaternary", 5: "five or more elements"}
PAPER_IONICITY = 0.22

# The elements that each database gives a Hubbard U, from qmpy's, pymatgen's and AFLOW's own settings.
OQMD = {"V", "Cr", "Mn", "Fe", "Co", "Ni", "Cu", "Th", "Pa", "U", "Np", "Pu"}
MATERIALS_PROJECT = {"V", "Cr", "Mn", "Fe", "Co", "Ni", "Mo", "W"}
AFLOW = {
    *("Sc", "Ti", "V", "Cr", "Mn", "Fe", "Co", "Ni", "Cu", "Zn", "Ga", "Nb", "Mo", "Tc", "Ru", "Rh", "Pd"),
    *("Ag", "Cd", "In", "Sn", "Ta", "W", "Re", "Os", "Ir", "Pt", "Au"),
    *("La", "Ce", "Pr", "Nd", "Sm", "Eu", "Gd", "Dy", "Tm", "Yb", "Lu", "Th", "U"),
}

Test = Callable[[set[str]], bool]
USES_HUBBARD_U: dict[str, Test] = {
    "OQMD": lambda elements: "O" in elements and bool(elements & OQMD),
    "MP": lambda elements: bool(elements & {"O", "F"} and elements & MATERIALS_PROJECT),
    "AFLOW": lambda elements: bool(elements & AFLOW),
}
FAMILIES: dict[str, Test] = {
    "all": bool,
    "alkali or alkaline earth": lambda elements: any(
        e.is_alkali or e.is_alkaline for e in map(Element, elements)
    ),
    "diatomic element": lambda elements: bool(elements & {"H", "N", "O", "F", "Cl"}),
    "intermetallic": lambda elements: len(elements) == 2 and all(Element(e).is_metal for e in elements),
}


def belongs(compounds: pd.DataFrame, test: Test) -> pd.Series:
    return compounds["system"].map(lambda system: test(set(system.split("-")))).astype(bool)


def size_class(compounds: pd.DataFrame) -> pd.Series:
    return compounds["elements"].clip(upper=max(SIZES)).map(SIZES)

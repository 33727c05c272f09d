"""Which PAW dataset each element uses: one of the gpaw-data package, or one in resources/datasets."""

from collections.abc import Iterable

from ase.data import chemical_symbols

from xcorrect.errors import InputError

ELEMENTS = set(chemical_symbols[1:84]) - {"Tc"}
DEFAULT, OWN = "paw", "own"
CHOSEN = {
    # The default has no semicore shells, is too hard for 520 eV, or has a later version.
    "F": "v2",
    "Cr": "v3",
    # The default is less accurate at short bonds than what GPAW's generator makes today.
    **dict.fromkeys(["N", "Si", "P", "Zr", "Nb"], OWN),
    # Semicore shells of these transition metals cost much and change little.
    "Mn": "7",
    "Ni": "10",
    "Rh": "9",
    "Pd": "10",
    "Ag": "11",
    "Pt": "10",
}


def datasets(elements: Iterable[str]) -> dict[str, str]:
    chosen = {element: CHOSEN.get(element, DEFAULT) for element in sorted(elements)}
    if lacking := sorted(chosen.keys() - ELEMENTS):
        raise InputError(f"GPAW has no PAW dataset for {', '.join(lacking)}: they cover H to Bi, less Tc")
    return chosen

"""Which PAW dataset of the gpaw-data package each element uses."""

from collections.abc import Iterable

from ase.data import chemical_symbols

from xcorrect.errors import InputError

ELEMENTS = set(chemical_symbols[1:84]) - {"Tc"}
DEFAULT = "paw"
CHOSEN = {
    # The default has no semicore shells, is too hard for 520 eV, or has a later version.
    "F": "v2",
    "Cr": "v3",
    # Semicore shells of these transition metals cost much and change little.
    "Mn": "7",
    "Ni": "10",
    "Ru": "8",
    "Rh": "9",
    "Pd": "10",
    "Ag": "11",
    "Os": "8",
    "Ir": "9",
    "Pt": "10",
}


def datasets(elements: Iterable[str]) -> dict[str, str]:
    chosen = {element: CHOSEN.get(element, DEFAULT) for element in sorted(elements)}
    if lacking := sorted(chosen.keys() - ELEMENTS):
        raise InputError(f"GPAW has no PAW dataset for {', '.join(lacking)}: they cover H to Bi, less Tc")
    return chosen

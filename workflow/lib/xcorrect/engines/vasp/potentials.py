"""The lab's PAW potentials."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from ase.calculators.vasp.setups import setups_defaults

from xcorrect.engines import outputs
from xcorrect.errors import InputError, MissingProgramError


class Potential(NamedTuple):
    symbol: str  # such as Na_pv
    valence: float
    text: str


def load_potentials(
    folder: str | None, elements: Iterable[str], chosen: Mapping[str, str]
) -> dict[str, Potential]:
    """By element: the potential in `chosen`, or else the one that VASP's manual recommends."""
    if not folder or not Path(folder).expanduser().is_dir():
        raise MissingProgramError(
            f"programs.vasp.potcars must name the folder of PBE potentials, not {folder}"
        )
    suffixes = setups_defaults["recommended"]
    return {
        element: _load(
            Path(folder).expanduser(), element, chosen.get(element, element + suffixes.get(element, ""))
        )
        for element in elements
    }


def _load(folder: Path, element: str, symbol: str) -> Potential:
    # As VASP ships them, or as pymatgen lays them out.
    path = outputs.find(folder / symbol, "POTCAR") or outputs.find(folder, f"POTCAR.{symbol}")
    if path is None:
        raise InputError(f"{folder} has no potential {symbol}; choose another in programs.vasp.potentials")
    text = outputs.read_text(path)
    valence = re.search(r"ZVAL *= *([\d.]+)", text)
    if valence is None or not re.search(rf"VRHFIN *= *{element} *:", text):
        raise InputError(f"{path} is not a potential of {element}")
    if not re.search(r"LEXCH *= *PE", text):
        raise InputError(f"{path} is not a PBE potential")
    return Potential(symbol, float(valence[1]), text if text.endswith("\n") else text + "\n")

"""A user's table of compounds: what each row asks for."""

import hashlib
import math
import os
from pathlib import Path
from typing import Any, NamedTuple

from xcorrect.errors import InputError
from xcorrect.tables import at_row, ev_per_atom, parse_formula, read_table, reduced_formula
from xcorrect.tables.units import is_molar

MAX_STRUCTURE_BYTES = 8 * 2**20


class Compound(NamedTuple):
    name: str
    path: str
    cell: str | None  # the id of a structure file's content; None for a folder
    formula: str | None  # reduced, where the table states one
    enthalpy: float | None  # experimental, eV/atom


def read_compounds(table: str | Path, unit: str | None = None) -> list[Compound]:
    """`unit` serves the enthalpies that state none. A path that leads nowhere fails later, and alone."""
    compounds = []
    for row in read_table(table, "compounds").itertuples():
        with at_row(table, row.Index):
            path = calculation_path(Path(table).parent / os.path.expanduser(row.path))  # noqa: PTH111
            counts = _stated_formula(row, row.dHf_expt_unit or unit)
            compounds.append(
                Compound(
                    name=row.name,
                    path=str(path),
                    cell=_cell_id(path),
                    formula=reduced_formula(counts) if counts else None,
                    enthalpy=enthalpy(row.dHf_expt, row.dHf_expt_unit or unit, counts),
                )
            )
    return compounds


def calculation_path(path: Path) -> Path:
    """A vasprun.xml stands for its folder, and not for a structure to compute anew."""
    return path.parent if path.name.removesuffix(".gz") == "vasprun.xml" and path.is_file() else path


def enthalpy(value: float, unit: str | None, counts: dict[str, float] | None) -> float | None:
    return None if math.isnan(value) else ev_per_atom(value, unit, sum(counts.values()) if counts else None)


def _stated_formula(row: Any, unit: str | None) -> dict[str, float] | None:
    """A molar enthalpy may refer to the name, if that is a formula. It never refers to the cell."""
    if row.formula:
        return parse_formula(row.formula)
    if math.isnan(row.dHf_expt) or not unit or not is_molar(unit):
        return None
    try:
        return parse_formula(row.name)
    except InputError:
        return None


def _cell_id(path: Path) -> str | None:
    """Only a change of content gives a new id, so that no DFT is repeated for a touched file."""
    try:
        if not path.is_file():
            return None
        if path.stat().st_size > MAX_STRUCTURE_BYTES:
            raise InputError(f"{path} is over the limit of {MAX_STRUCTURE_BYTES // 2**20} MB for a structure")
        return hashlib.sha256(path.read_bytes()).hexdigest()[:16]
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None

"""A user's set: a table of reactions, and for each species an xyz file, an ORCA output or ready terms."""

import math
import os
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from xcorrect.engines.orca_output import read_orca
from xcorrect.errors import InputError, XcorrectError
from xcorrect.reactions.equation import parse_equation
from xcorrect.reactions.levels import KCAL_PER_HARTREE, Level
from xcorrect.reactions.reaction import Reaction, ReactionSet
from xcorrect.reactions.terms_csv import read_terms_csv
from xcorrect.reactions.xyz import is_xyz, read_xyz
from xcorrect.tables import at_row, read_table
from xcorrect.tables.units import KJ_PER_MOL, unit_key

# A finished calculation comes before a structure, since ORCA leaves an xyz file beside its output.
ENDINGS = ("", ".out", ".out.gz", "/orca.out", "/orca.out.gz", ".xyz", ".XYZ", "/struc.xyz")
ELECTRON, PROTON = "e-", "H+"
KCAL_PER = {"kcal/mol": 1, "kJ/mol": 1 / 4.184, "eV": 1 / (4.184 * KJ_PER_MOL), "hartree": KCAL_PER_HARTREE}


class UserSet(ReactionSet):
    """Outputs are read only by `read_outputs`, so that planning a run stays quick.

    `folder` holds the species' files, and is the table's own by default. `terms` is a CSV that
    `xcorrect terms` printed; rows that name no level are taken to be at `level`.
    """

    def __init__(
        self,
        table: str | Path,
        folder: str | Path | None = None,
        terms: str | Path | None = None,
        level: Level | None = None,
    ) -> None:
        super().__init__([], {})
        self.folder = Path(table).parent if folder is None else Path(folder)
        self.files: dict[str, Path] = {}
        ready = read_terms_csv(terms, level) if terms else {}
        find = cache(self._find)
        spellings: dict[str, str] = {}
        for row, cells in read_table(table, "reactions_table").to_dict("index").items():
            if subset := cells["subset"]:  # a slip of case must not split a subset
                cells["subset"] = spellings.setdefault(subset.casefold(), subset)
            with at_row(table, row):
                self.reactions.append(_reaction(cells, row, lambda name: name in ready or bool(find(name))))
        for species in dict.fromkeys(name for reaction in self.reactions for name in reaction.species):
            if species in ready:
                self.finished[species] = ready[species]
            elif file := find(species):
                self.files[species] = file
            else:
                hint = "; a + between species needs a space on each side" if "+" in species[:-1] else ""
                self.faults[species] = f"no xyz file or ORCA output of this name is in {self.folder}{hint}"
        self._read([species for species, file in self.files.items() if is_xyz(file)])

    def read_outputs(self) -> None:
        self._read([species for species, file in self.files.items() if not is_xyz(file)])

    def _read(self, names: list[str]) -> None:
        for species in names:
            file = self.files[species]
            try:
                if is_xyz(file):
                    self.molecules[species] = read_xyz(file)
                else:
                    self.molecules[species], self.finished[species] = read_orca(file)
            except XcorrectError as error:
                self.faults[species] = str(error)

    def _find(self, species: str) -> Path | None:
        candidates = (self.folder / (species + ending) for ending in ENDINGS)
        # Unlike Path.is_file, this takes a name that is too long for absent.
        return next((file for file in candidates if os.path.isfile(file)), None)  # noqa: PTH113


def _reaction(cells: dict[str, Any], row: int, exists: Callable[[str], bool]) -> Reaction:
    terms = parse_equation(cells["equation"], lambda name: exists(name) or name in (ELECTRON, PROTON))
    free = {name: sum(n for species, n in terms if species == name) for name in (ELECTRON, PROTON)}
    name = cells["reaction"] or f"row {row}"
    return Reaction(
        name,
        tuple(term for term in terms if term[0] not in free),
        _kcal(cells["reference"], cells["reference_unit"]),
        subset=cells["subset"] or "all",
        superset=(cells["superset"] or "").upper(),
        group=cells["subset"] or name,
        electrons=free[ELECTRON],
        protons=free[PROTON],
    )


def _kcal(value: float, unit: str | None) -> float:
    if math.isnan(value):
        return value
    factors = {unit_key(name): factor for name, factor in KCAL_PER.items()}
    if unit_key(unit or "") not in factors:
        fault = f"has the unknown unit {unit!r}" if unit else "has no unit"
        raise InputError(
            f"the reference {value:g} {fault}: write the header as `reference (kcal/mol)`, "
            f"with one of {', '.join(KCAL_PER)}"
        )
    return value * factors[unit_key(unit or "")]

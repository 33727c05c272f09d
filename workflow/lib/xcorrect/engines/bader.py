"""The Henkelman group's `bader`: running it, and reading ACF.dat."""

import re
from collections.abc import Mapping
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from pymatgen.core import Structure

from xcorrect.engines import outputs
from xcorrect.engines.programs import find_program
from xcorrect.errors import CalculationError

CHARGES = "ACF.dat"
LOG = "bader.out"
EMPTY_BELOW = 1e-3


def run(folder: Path, *, weighted: bool = False) -> None:
    """Partitions CHGCAR by the all-electron density CHGCAR_sum. Both are in the folder."""
    command: list[str | Path] = [find_program("bader"), "CHGCAR", "-ref", "CHGCAR_sum"]
    (folder / CHARGES).unlink(missing_ok=True)
    status = outputs.run_serial(command + ["-b", "weight"] * weighted, folder, folder / LOG)
    if status != 0 or not (folder / CHARGES).is_file():
        raise CalculationError(f"bader failed (exit status {status}): {outputs.last_words(folder / LOG)}")


def read_electrons(folder: Path, structure: Structure) -> NDArray[np.float64]:
    path = outputs.require(folder, CHARGES)
    text = outputs.read_text(path)
    with outputs.parsing(path):
        _, rows, footer = re.split(r"^ *-{20,}\s*$", text, flags=re.MULTILINE)
        table = np.array([row.split() for row in rows.strip().splitlines()], dtype=float)
        totals = {name.strip(): float(value) for name, value in re.findall(r"(.+):\s+(\S+)", footer)}
        electrons, volumes = table[:, 4], table[:, 6]
        volume = volumes.sum() + totals["VACUUM VOLUME"]
        np.asarray_chkfinite(table)

    outputs.require_same_atoms(CHARGES, structure, table[:, 1:4])
    if abs(volume / structure.volume - 1) > 2e-3:
        raise CalculationError(
            f"{CHARGES} belongs to another structure: its basins fill {volume:.2f} Å³ "
            f"of a cell of {structure.volume:.2f} Å³"
        )
    if len(empty := np.flatnonzero((electrons < EMPTY_BELOW) | (volumes < EMPTY_BELOW))):
        raise CalculationError(
            f"{CHARGES} gives atom {empty[0] + 1} ({structure[empty[0]].specie.symbol}) no electrons or no "
            "volume, as happens when bader runs without the all-electron reference (-ref) or on a coarse grid"
        )
    return electrons


def read_charges(folder: Path, structure: Structure, valence: Mapping[str, float]) -> NDArray[np.float64]:
    """Net charges, positive for cations. `valence` is the electrons that each element brings."""
    electrons = read_electrons(folder, structure)
    brought = np.array([valence[site.specie.symbol] for site in structure], dtype=float)
    slack = 0.05 + 0.01 * len(structure)  # a coarse grid integrates a little off
    if abs(electrons.sum() - brought.sum()) > slack:
        raise CalculationError(
            f"the atoms of {CHARGES} hold {electrons.sum():.2f} electrons, but the potentials bring "
            f"{brought.sum():g}: it is from another calculation, or its grid is too coarse"
        )
    return brought - electrons

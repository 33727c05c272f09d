"""Chargemol 3.5: running DDEC6 on densities in VASP's format, and reading its results."""

import re
from collections.abc import Mapping
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
from ase.units import Bohr
from numpy.typing import NDArray
from pymatgen.core import Structure

from xcorrect.engines import outputs
from xcorrect.engines.programs import find_program
from xcorrect.errors import CalculationError, MissingProgramError

CHARGES = "DDEC6_even_tempered_net_atomic_charges.xyz"
BOND_ORDERS = "DDEC6_even_tempered_bond_orders.xyz"
REPORT = "VASP_DDEC_analysis.output"
LOG = "chargemol.out"
DENSITIES = ("AECCAR0", "AECCAR2", "CHGCAR")

# Chargemol cuts a path at 200 characters, so the reference densities are reached by a link.
JOB_CONTROL = """\
<net charge>
0.0
</net charge>
<periodicity along A, B, and C vectors>
.true.
.true.
.true.
</periodicity along A, B, and C vectors>
<atomic densities directory complete path>
./atomic_densities/
</atomic densities directory complete path>
<charge type>
DDEC6
</charge type>
<compute BOs>
.true.
</compute BOs>
"""


class Analysis(NamedTuple):
    charges: NDArray[np.float64]  # positive for cations
    dipoles: NDArray[np.float64]  # lengths, e Å
    bond_orders: NDArray[np.float64] | None  # summed for each atom


def run(folder: Path, valence: Mapping[str, float]) -> None:
    """Analyses the DENSITIES in a scratch folder. Their headers must have VASP 5's fixed columns."""
    program = find_program("chargemol")
    for name in DENSITIES:
        if not (folder / name).is_file():
            raise CalculationError(f"Chargemol needs {name}, which is missing")
    with (folder / "CHGCAR").open() as density:
        species = next(islice(density, 5, None)).split()
    # All that Chargemol takes from a POTCAR. The real ones of the 64 series have lines that break it.
    stubs = (
        f"PAW {name}\n{float(valence[name])}\nstub\nVRHFIN ={name}: x\nEnd of Dataset\n" for name in species
    )
    (folder / "POTCAR").write_text("".join(stubs))
    (folder / "job_control.txt").write_text(JOB_CONTROL)
    link = folder / "atomic_densities"
    for stale in (link, folder / CHARGES, folder / BOND_ORDERS, folder / REPORT):
        stale.unlink(missing_ok=True)
    link.symlink_to(_reference_densities(program))
    try:
        status = outputs.run_serial([program], folder, folder / LOG)
    finally:
        link.unlink()
    if status != 0 or not (folder / REPORT).is_file():
        said = [outputs.last_words(folder / name) for name in (REPORT, LOG) if (folder / name).is_file()]
        raise CalculationError(f"Chargemol failed (exit status {status}): {'; '.join(said)}")
    _require_finished(folder / REPORT)


def _reference_densities(program: Path) -> Path:
    """Where conda-forge puts them, or where Chargemol's own archive has them."""
    for parent in list(program.resolve().parents)[:4]:
        for folder in (parent / "share" / "chargemol" / "atomic_densities", parent / "atomic_densities"):
            if folder.is_dir():
                return folder
    raise MissingProgramError(f"{program} has no atomic_densities folder. Install it with `xcorrect setup`.")


def _require_finished(report: Path) -> None:
    if "Finished chargemol in" not in outputs.read_text(report):
        raise CalculationError(f"Chargemol did not finish: {outputs.last_words(report, 4)}")


def read(folder: Path, structure: Structure) -> Analysis:
    if report := outputs.find(folder, REPORT):
        _require_finished(report)
    path = outputs.require(folder, CHARGES)
    lines = outputs.read_text(path).splitlines()
    with outputs.parsing(path):
        charges = _atom_values(CHARGES, lines, structure)
        header = next((n for n, line in enumerate(lines) if "dipole_mag" in line), None)
        if header is None or len(lines) <= header + len(structure) + 1:
            raise ValueError("the table of atomic dipoles is incomplete")
        rows = lines[header + 1 :][: len(structure)]
        dipoles = np.asarray_chkfinite([row.split()[9] for row in rows], dtype=float) * Bohr
    if abs(charges.sum()) > 0.01:
        raise CalculationError(f"{CHARGES} is of a charged cell: its charges sum to {charges.sum():.3f}")
    bond_orders = None
    if orders := outputs.find(folder, BOND_ORDERS):
        with outputs.parsing(orders):
            bond_orders = _atom_values(BOND_ORDERS, outputs.read_text(orders).splitlines(), structure)
    return Analysis(charges, dipoles, bond_orders)


def _atom_values(name: str, lines: list[str], structure: Structure) -> NDArray[np.float64]:
    """The fifth column of the xyz block that opens each of Chargemol's files."""
    count = int(lines[0])
    if "unitcell" not in lines[1]:
        raise CalculationError(f"{name} is of a non-periodic system")
    if len(lines) <= count + 2:
        raise ValueError("it ends among the atoms")
    lattice = np.array(re.findall(r"-?\d+\.\d+", lines[1].partition("unitcell")[2]), dtype=float)
    rows = [line.split() for line in lines[2 : count + 2]]
    table = np.asarray_chkfinite([row[1:] for row in rows], dtype=float)
    outputs.require_same_atoms(name, structure, table[:, :3], [row[0] for row in rows], lattice.reshape(3, 3))
    return table[:, 3]

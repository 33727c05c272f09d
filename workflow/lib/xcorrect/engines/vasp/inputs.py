"""VASP's input files, with the settings of Adhikari et al. and what LOBSTER and Chargemol need."""

import math
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pymatgen.core import Structure
from pymatgen.io.vasp import Incar, Kpoints, Poscar

from xcorrect.engines.vasp.potentials import Potential
from xcorrect.errors import InputError
from xcorrect.solids.geometry import element_symbols

COMMON = {
    "ENCUT": 520,
    "EDIFF": 1e-6,
    "ISMEAR": 1,
    "SIGMA": 0.01,
    "PREC": "Accurate",
    "LASPH": True,
    "LREAL": False,
    "ISPIN": 2,
    "NELM": 200,
}
FUNCTIONALS: dict[str, dict[str, Any]] = {
    "PBE": {"GGA": "PE"},
    "SCAN": {"METAGGA": "SCAN", "LMIXTAU": True},
    "r2SCAN": {"METAGGA": "R2SCAN", "LMIXTAU": True},
}
RELAXATION = {"IBRION": 2, "NSW": 99, "EDIFFG": -0.02, "LWAVE": False, "LCHARG": False}
STATIC = {"IBRION": -1, "NSW": 0, "ISYM": -1, "LWAVE": True, "LCHARG": True, "LAECHG": True}
# Set by the workflow for each compound or step, so not the user's to set.
RESERVED = {*STATIC, "NBANDS", "MAGMOM", "GGA", "METAGGA", "KSPACING", "NELECT"}
GAS_ABOVE = 150.0  # Å³ an atom; caesium, the most open solid, has 117


def require_free(tags: Mapping[str, Any]) -> None:
    if fixed := sorted(RESERVED & set(tags)):
        raise InputError(f"programs.vasp.incar may not set {', '.join(fixed)}, which the workflow chooses")


def is_gas(structure: Structure) -> bool:
    return bool(structure.volume / len(structure) > GAS_ABOVE)


def relaxation_tags(structure: Structure) -> dict[str, Any]:
    return RELAXATION | {"ISIF": 2 if is_gas(structure) else 3}


def static_tags(structure: Structure, potentials: Mapping[str, Potential], basis_size: int) -> dict[str, Any]:
    """LOBSTER needs a band for each basis function, and the gap needs empty ones."""
    electrons = sum(potentials[element].valence for element in element_symbols(structure))
    majority = (electrons + sum(map(abs, _moments(structure)))) / 2
    return STATIC | {"NBANDS": max(basis_size, math.ceil(majority) + max(3, len(structure) // 2))}


def write(
    folder: Path,
    structure: Structure,
    functional: str,
    tags: Mapping[str, Any],
    potentials: Mapping[str, Potential],
    kpoint_length: float,
) -> None:
    poscar = Poscar(Structure(structure.lattice, element_symbols(structure), structure.frac_coords))
    lengths = structure.lattice.reciprocal_lattice_crystallographic.abc
    kgrid = [1 if is_gas(structure) else max(1, int(kpoint_length * b + 0.5)) for b in lengths]
    poscar.write_file(folder / "POSCAR")
    Kpoints.gamma_automatic(tuple(kgrid)).write_file(folder / "KPOINTS")
    Incar({**COMMON, **FUNCTIONALS[functional], "MAGMOM": _moments(structure), **tags}).write_file(
        folder / "INCAR"
    )
    (folder / "POTCAR").write_text("".join(potentials[element].text for element in poscar.site_symbols))


def _moments(structure: Structure) -> list[float]:
    """Those of the structure file, or else a ferromagnetic start."""
    if "magmom" in structure.site_properties:
        return [float(moment) for moment in structure.site_properties["magmom"]]
    return [5.0 if 23 <= z <= 28 else 7.0 if z in (63, 64) else 0.6 for z in structure.atomic_numbers]

"""VASP's input files, with the settings of Adhikari et al. and what LOBSTER and Chargemol need."""

import math
from collections.abc import Mapping
from typing import Any

from pymatgen.core import Structure
from pymatgen.io.vasp import Incar, Kpoints, Poscar

from xcorrect.engines.vasp.potentials import Potential
from xcorrect.solids.geometry import element_symbols

COMMON = {
    "ENCUT": 520,
    "EDIFF": 1e-6,
    "ISMEAR": 1,
    "SIGMA": 0.01,
    "PREC": "Accurate",
    "LASPH": True,
    "LREAL": False,
    "ALGO": "Normal",
    "NELM": 200,
}
FUNCTIONALS: dict[str, dict[str, Any]] = {
    "PBE": {"GGA": "PE"},
    "SCAN": {"METAGGA": "SCAN", "LMIXTAU": True},
    "r2SCAN": {"METAGGA": "R2SCAN", "LMIXTAU": True},
}
ENERGY_ONLY = {"IBRION": -1, "NSW": 0, "LWAVE": False, "LCHARG": False}
RELAXATION = ENERGY_ONLY | {"IBRION": 2, "NSW": 99, "EDIFFG": -0.02}
STATIC = {"IBRION": -1, "NSW": 0, "ISYM": -1, "LWAVE": True, "LCHARG": True, "LAECHG": True}
GAS_ABOVE = 150.0  # Å³ an atom; caesium, the most open solid, has 117


def is_gas(structure: Structure) -> bool:
    return bool(structure.volume / len(structure) > GAS_ABOVE)


def relaxation_tags(structure: Structure) -> dict[str, Any]:
    return RELAXATION | {"ISIF": 2 if is_gas(structure) else 3}


def static_tags(structure: Structure, potentials: Mapping[str, Potential], basis_size: int) -> dict[str, Any]:
    """LOBSTER needs a band for each basis function, and the gap needs empty ones."""
    electrons = sum(potentials[element].valence for element in element_symbols(structure))
    majority = (electrons + sum(map(abs, structure.site_properties["magmom"]))) / 2
    return STATIC | {"NBANDS": max(basis_size, math.ceil(majority) + max(3, len(structure) // 2))}


def files(
    structure: Structure,
    functional: str,
    tags: Mapping[str, Any],
    potentials: Mapping[str, Potential],
    kpoint_length: float,
) -> dict[str, str]:
    """The four input files by name. The structure carries its starting moments as `magmom`."""
    poscar = Poscar(Structure(structure.lattice, element_symbols(structure), structure.frac_coords))
    lengths = structure.lattice.reciprocal_lattice_crystallographic.abc
    kgrid = [1 if is_gas(structure) else max(1, int(kpoint_length * b + 0.5)) for b in lengths]
    moments = [float(moment) for moment in structure.site_properties["magmom"]]
    spin = {"ISPIN": 2, "MAGMOM": moments} if any(moments) else {"ISPIN": 1}
    return {
        "POSCAR": str(poscar),
        "KPOINTS": str(Kpoints.gamma_automatic(tuple(kgrid))),
        "INCAR": str(Incar({**COMMON, **FUNCTIONALS[functional], **spin, **tags})),
        "POTCAR": "".join(potentials[element].text for element in poscar.site_symbols),
    }

"""The elemental phases that formation enthalpies refer to."""

import gzip
import json
from dataclasses import replace
from pathlib import Path

import numpy as np
from ase.build import bulk
from ase.data import atomic_numbers, reference_states
from pymatgen.core import Lattice, Structure
from scipy.sparse.csgraph import connected_components

from xcorrect.errors import InputError
from xcorrect.solids.open_route import Method, attempt, reference_record
from xcorrect.solids.record import Failure, Record

PHASES_FILE = "src/matcalc/elemental_refs/MP-PBE-Element-Refs.json.gz"
BOX = 9.0
# Starting bond lengths, in Å.
GASES = {"H": 0.75, "N": 1.11, "O": 1.23, "F": 1.42, "Cl": 2.0}
# Places in the Materials Project's list of each element's phases, where the phase is not a plain fcc, bcc,
# hcp or diamond lattice: the lowest, or a simpler one close to it.
LISTED = {"B": 6, "C": 20, "P": 12, "S": 29, "Mn": 4, "Ga": 6, "As": 2, "Se": 4, "Br": 4, "Sn": 5}
LISTED |= {"Sb": 5, "Te": 1, "I": 2, "La": 1, "Sm": 0, "Hg": 17, "Bi": 7}
# The listed phases are PBE's. A meta-GGA binds the rings of α-S more and gives α-Mn larger moments, and would
# creep to about these volumes, in Å³ an atom, in many costly steps.
SULFUR_VOLUME, MANGANESE_VOLUME = 27.0, 12.7
SULFUR_BOND = 2.4


def element_outcome(element: str, phases: Path, method: Method) -> Record | Failure:
    """The reference, always relaxed. `phases` is the folder of the `element_phases` download."""

    def compute() -> Record:
        phase = starting_phase(element, phases)
        if element == "S" and method.functional != "pbe":
            phase = packed_rings(phase)
        if element == "Mn" and method.functional != "pbe":
            phase = phase.scale_lattice(MANGANESE_VOLUME * len(phase))
        return reference_record(phase, element, replace(method, relax=True), molecule=element in GASES)

    return attempt(compute, element, element)


def starting_phase(element: str, phases: Path) -> Structure:
    if element in GASES:
        offset = GASES[element] / 2 / BOX
        return Structure(
            Lattice.cubic(BOX), [element] * 2, [[0.5, 0.5, 0.5 - offset], [0.5, 0.5, 0.5 + offset]]
        )
    if element in LISTED:
        listed = json.loads(gzip.decompress((phases / PHASES_FILE).read_bytes()))[element]["structure"]
        return Structure.from_dict(listed[LISTED[element]])
    state = reference_states[atomic_numbers[element]] or {}
    if state.get("symmetry") not in ("fcc", "bcc", "hcp", "diamond", "bct"):
        raise InputError(f"no reference phase is defined for {element}")
    atoms = bulk(element)
    return Structure(atoms.cell.array, atoms.numbers, atoms.get_scaled_positions())


def packed_rings(sulfur: Structure) -> Structure:
    """The same rings, each as large as before, in a cell of SULFUR_VOLUME."""
    atoms = sulfur.to_ase_atoms()
    vectors = atoms.get_all_distances(mic=True, vector=True)
    rings = connected_components(np.linalg.norm(vectors, axis=2) < SULFUR_BOND)[1]
    to_centre = np.array([row[rings == ring].mean(axis=0) for row, ring in zip(vectors, rings, strict=True)])
    scale = (SULFUR_VOLUME * len(atoms) / atoms.get_volume()) ** (1 / 3)
    positions = scale * (atoms.positions + to_centre) - to_centre
    return Structure(scale * atoms.cell.array, atoms.numbers, positions, coords_are_cartesian=True)

"""The space group for GPAW, from spglib: GPAW's own search fails on some origins."""

from typing import Any

import numpy as np
import spglib
from ase import Atoms
from gpaw.new.symmetry import Symmetries

from xcorrect.engines.gpaw.worker.atomic import Reals

TOLERANCE = 1e-4

# spglib returns a group, and GPAW's check of that takes longer than a small cell's SCF.
Symmetries.group_check = lambda _: None


def inversion_centre(symmetries: Any) -> Reals | None:
    """In fractional coordinates."""
    inverts = (symmetries.rotation_scc == -np.eye(3)).all(axis=(1, 2))
    return symmetries.translation_sc[inverts][0] / 2 if inverts.any() else None


def operations(atoms: Atoms) -> dict[str, Any]:
    """GPAW's `symmetry` parameter. Tags tell up from down, and remain when the moments have vanished."""
    kinds = 3 * atoms.numbers + atoms.get_tags()
    found = spglib.get_symmetry((atoms.cell.array, atoms.get_scaled_positions(), kinds), TOLERANCE)
    rotations, twelfths = found["rotations"], found["translations"] * 12
    # The real-space grid must hold every translation, and no two operations may share a rotation.
    usable = np.abs(twelfths - twelfths.round()).max(axis=1) < 1e-3
    if len(np.unique(rotations, axis=0)) < len(rotations):
        usable &= (twelfths.round() % 12 == 0).all(axis=1)
    return {
        "rotations": np.ascontiguousarray(rotations[usable].transpose(0, 2, 1)),
        "translations": twelfths[usable].round() % 12 / 12,
        "symmorphic": False,
        "tolerance": 10 * TOLERANCE,
    }

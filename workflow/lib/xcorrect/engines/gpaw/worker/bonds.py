"""From matrices at the irreducible k-points to their blocks between pairs of atoms."""

from typing import Any

import numpy as np
from ase import Atoms
from ase.neighborlist import neighbor_list
from gpaw.new.symmetry import SymmetrizationPlan

from xcorrect.engines.gpaw.worker.atomic import Reals


class Bonds:
    """Every bond, in both directions. Blocks are padded to the largest atom's number of orbitals."""

    def __init__(self, atoms: Atoms, ells_a: list[list[int]], cutoff: float) -> None:
        self.first, self.second, self.distances, self._shifts = neighbor_list("ijdS", atoms, cutoff + 1e-3)
        self._ells_a = ells_a
        self._positions = atoms.get_scaled_positions(wrap=False)
        sizes = np.array([sum(2 * ell + 1 for ell in ells) for ells in ells_a])
        places = np.arange(sizes.max())
        self._orbitals_am = np.where(places < sizes[:, None], (sizes.cumsum() - sizes)[:, None] + places, -1)
        self.shape = len(self.first), len(places), len(places)

    def blocks(self, matrices_xMM: Any, kpt_c: Reals) -> Reals:
        """One k-point's part of the inverse Bloch sum. Time reversal leaves the real part."""
        padded = np.pad(matrices_xMM, ((0, 0), (0, 1), (0, 1)))
        rows, columns = self._orbitals_am[self.first, :, None], self._orbitals_am[self.second, None, :]
        phases = np.exp(-2j * np.pi * self._shifts @ kpt_c)
        parts: Reals = (padded[:, rows, columns] * phases[:, None, None]).real
        return parts

    def symmetrised(self, blocks: Reals, symmetries: Any) -> Reals:
        """The average over the space group, which stands in for the k-points that were left out."""
        plan = SymmetrizationPlan(symmetries, self._ells_a)
        rotations_samm = np.zeros((len(symmetries), len(self._ells_a), *self.shape[1:]))
        for atom, ells in enumerate(self._ells_a):
            rotations = plan.rotations(ells)
            rotations_samm[:, atom, : rotations.shape[1], : rotations.shape[1]] = rotations
        keys = np.column_stack([self.first, self.second, self._shifts]).tolist()
        index = {tuple(key): bond for bond, key in enumerate(keys)}
        vectors = self._positions[self.second] + self._shifts - self._positions[self.first]
        total = np.zeros_like(blocks)
        for rotation, image, turn in zip(
            symmetries.rotation_scc, symmetries.atommap_sa, rotations_samm, strict=True
        ):
            first, second = image[self.first], image[self.second]
            shifts = np.rint(vectors @ rotation - self._positions[second] + self._positions[first]).astype(
                int
            )
            # Only a bond in the margin beyond the cutoff can lack its image.
            images = [index.get(tuple(key), 0) for key in np.column_stack([first, second, shifts]).tolist()]
            total += turn[self.first] @ blocks[..., images, :, :] @ turn[self.second].transpose(0, 2, 1)
        return total / len(symmetries)

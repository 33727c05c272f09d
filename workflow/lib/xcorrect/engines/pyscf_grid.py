"""A faster exchange-correlation potential for the SCF iterations of GGAs and their hybrids.

PySCF evaluates every basis function on the whole grid in each iteration. Here that is done once, and each
block of nearby points keeps only the functions that reach it, in single precision. The energy that is
reported never comes from here.
"""

from typing import Any

import numpy as np
from pyscf.dft.numint import NumInt

POINTS_PER_BLOCK = 56 * 10  # PySCF wants a multiple of 56
NEGLIGIBLE = 1e-6  # of a function's value times the root of the point's weight


class CachedIntegrator(NumInt):
    def __init__(self, mol: Any, grids: Any) -> None:
        super().__init__()
        self.blocks = []
        start = 0
        for functions, _, weights, _ in self.block_loop(mol, grids, deriv=1, blksize=POINTS_PER_BLOCK):
            kept = np.flatnonzero(np.abs(weights) @ np.square(functions[0]) > NEGLIGIBLE**2)
            values = functions.transpose(0, 2, 1)[:, kept]
            points = slice(start, start + len(weights))
            self.blocks.append((points, np.ix_(kept, kept), np.ascontiguousarray(values, dtype=np.float32)))
            start = points.stop

    @staticmethod
    def megabytes(mol: Any, grids: Any) -> float:
        """An upper bound on the memory that the cache takes."""
        return float(16e-6 * mol.nao * grids.size)

    def nr_rks(self, mol: Any, grids: Any, xc: str, density: np.ndarray, **_: Any) -> tuple[Any, ...]:  # noqa: ARG002
        rho = self._density(density, grids.size)
        energy, potential = self.eval_xc_eff(xc, rho, deriv=1, xctype="GGA", spin=0)[:2]
        electrons = rho[0] * grids.weights
        return electrons.sum(), electrons @ energy, self._matrix(potential * grids.weights, len(density))

    def nr_uks(self, mol: Any, grids: Any, xc: str, densities: np.ndarray, **_: Any) -> tuple[Any, ...]:
        rho = np.array([self._density(density, grids.size) for density in densities])
        energy, potentials = self.eval_xc_eff(xc, rho, deriv=1, xctype="GGA", spin=1)[:2]
        electrons = rho[:, 0] * grids.weights
        matrices = np.array([self._matrix(potential * grids.weights, mol.nao) for potential in potentials])
        return electrons.sum(axis=1), electrons.sum(axis=0) @ energy, matrices

    def _density(self, matrix: np.ndarray, size: int) -> np.ndarray:
        """The density and its gradient."""
        single = np.asarray(matrix, dtype=np.float32)
        rho = np.empty((4, size))
        for points, kept, values in self.blocks:
            rho[:, points] = np.einsum("dfp,fp->dp", values, single[kept] @ values[0])
        rho[1:] *= 2
        return rho

    def _matrix(self, weighted_potential: np.ndarray, size: int) -> np.ndarray:
        single = weighted_potential.astype(np.float32)
        single[0] /= 2  # the transpose is added below
        single[np.abs(single) < 1e-20] = 0  # subnormal products are slow
        matrix = np.zeros((size, size))
        for points, kept, values in self.blocks:
            matrix[kept] += values[0] @ np.einsum("dfp,dp->fp", values, single[:, points]).T
        return matrix + matrix.T

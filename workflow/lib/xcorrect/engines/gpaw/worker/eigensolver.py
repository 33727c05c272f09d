"""A block Davidson solver in single precision that starts from atomic orbitals.

GPAW's own solvers work in double precision, a band at a time, and take several times as long. Rounding
here moves energies by about 0.01 meV an atom.
"""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
from gpaw.core.atom_arrays import AtomArraysLayout
from gpaw.new.eigensolver import Eigensolver
from scipy.linalg import block_diag, cholesky, eigh

from xcorrect.engines.gpaw.worker.atomic import AtomicFunctions, Radial, Reals, bessel_transform, dots
from xcorrect.engines.gpaw.worker.sphere import Waves
from xcorrect.engines.gpaw.worker.waves import FastWaveFunctions, unit_waves

STEPS = 2
FIRST_STEPS = 8
# A call is done once squared residuals have fallen by this factor.
REDUCTION = 0.05
# Empty bands need less accuracy than full ones.
EMPTY_WEIGHT = 0.001
DEPENDENT_BELOW = 3e-4


class Block(NamedTuple):
    """Waves, their projections, and the local part of the Hamiltonian applied to them."""

    waves: Waves
    projections: Waves
    applied: Waves


class Hamiltonian:
    """The Hamiltonian and overlap of one k-point and spin."""

    def __init__(self, wfs: FastWaveFunctions, potential: Any) -> None:
        self._wfs, self._potential = wfs, potential
        self._projectors = wfs.projector_functions.matrix()
        self._dH = block_diag(*(dH[wfs.spin] for dH in potential.dH_asii.values())).astype(np.complex64)
        self._dS = block_diag(*(setup.dO_ii for setup in wfs.setups)).astype(np.complex64)
        self.kinetic_G = wfs.psit_nX.desc.ekin_G.astype(np.float32)

    def block(self, waves_nG: Waves) -> Block:
        transform = self._wfs.transform
        applied_nG = transform.multiply(self._potential.vt_sR.data[self._wfs.spin], waves_nG)
        applied_nG += waves_nG * self.kinetic_G.astype(np.complex64)
        if self._potential.dedtaut_sR is not None:
            field_R = self._potential.dedtaut_sR.data[self._wfs.spin] / 2
            for vectors_G in self._wfs.wave_vectors_vG:
                applied_nG += vectors_G * transform.multiply(field_R, vectors_G * waves_nG)
        return Block(waves_nG, dots(self._projectors, waves_nG).T, applied_nG)

    def matrix(self, left: Block, right: Block) -> Waves:
        return dots(left.waves, right.applied) + left.projections.conj() @ self._dH @ right.projections.T

    def overlap(self, left: Block, right: Block) -> Waves:
        return dots(left.waves, right.waves) + left.projections.conj() @ self._dS @ right.projections.T

    def residuals(self, block: Block, energies_n: Reals) -> Waves:
        column = energies_n[:, None].astype(np.complex64)
        on_atoms = block.projections @ self._dH - column * (block.projections @ self._dS)
        residuals_nG: Waves = on_atoms @ self._projectors
        residuals_nG += block.applied
        residuals_nG -= column * block.waves
        return residuals_nG


class BlockDavidson(Eigensolver):
    def __init__(self, tolerance: float) -> None:
        """`tolerance` is the squared residual at which a full band is left alone."""
        self.tolerance = tolerance

    def __str__(self) -> str:
        return "block Davidson, single precision\n"

    def iterate(
        self, ibzwfs: Any, density: Any, potential: Any, _hamiltonian: Any, _pot_calc: Any, energies: Any
    ) -> tuple[float, float, Any]:
        error = 0.0
        for wfs in ibzwfs:
            error += wfs.weight * self._improve(wfs, Hamiltonian(wfs, potential), density.nvalence)
        return 0.0, ibzwfs.kpt_comm.sum_scalar(error) * ibzwfs.spin_degeneracy, energies

    def _improve(self, wfs: FastWaveFunctions, hamiltonian: Hamiltonian, electrons: float) -> float:
        filled_n = np.abs(wfs.myocc_n) if wfs.has_occs else np.arange(wfs.nbands) < electrons / 2 + 1
        block = hamiltonian.block(_atomic_guess(wfs) if wfs.is_empty else unit_waves(wfs))
        energies_n, rotation = _lowest(
            hamiltonian.matrix(block, block), hamiltonian.overlap(block, block), wfs.nbands
        )
        block = Block(*(rotation @ part for part in block))
        first = not wfs.has_eigs
        steps, tolerance = FIRST_STEPS if first else STEPS, None
        for _ in range(steps):
            residuals_nG = hamiltonian.residuals(block, energies_n)
            errors_n = _squares(residuals_nG)
            if tolerance is None:
                reduction = REDUCTION**3 if wfs.is_empty else REDUCTION**2 if first else REDUCTION
                tolerance = max(self.tolerance, reduction * np.average(errors_n, weights=filled_n + 1e-9))
            active = errors_n * np.clip(10 * filled_n, EMPTY_WEIGHT, 1) > tolerance
            if not active.any():
                break
            search = _precondition(residuals_nG[active], block.waves[active], hamiltonian.kinetic_G)
            energies_n, block = _extend(hamiltonian, block, energies_n, hamiltonian.block(search))
        _store(wfs, block, energies_n)
        return float(filled_n @ errors_n)


def _squares(waves_nG: Waves) -> Any:
    parts = waves_nG.view(np.float32)
    return np.vecdot(parts, parts)


def _precondition(residuals_nG: Waves, waves_nG: Waves, kinetic_G: Any) -> Waves:
    """Damp the plane waves whose kinetic energy is above the band's own, and normalise."""
    parts, kinetic = waves_nG.view(np.float32), np.repeat(kinetic_G, 2)
    scale_n = 1.5 * ((parts * parts) @ kinetic)
    damping = scale_n[:, None] ** 2 + kinetic**2
    residuals_nG.view(np.float32)[:] /= np.sqrt(damping, out=damping)
    residuals_nG.view(np.float32)[:] /= np.sqrt(_squares(residuals_nG))[:, None]
    return residuals_nG


def _extend(hamiltonian: Hamiltonian, block: Block, energies_n: Reals, search: Block) -> tuple[Reals, Block]:
    count = len(energies_n)

    def bordered(corner: Reals, elements: Any) -> Any:
        side = elements(block, search)
        return np.block([[corner, side], [side.conj().T, elements(search, search)]])

    energies_n, rotation = _lowest(
        bordered(np.diag(energies_n), hamiltonian.matrix), bordered(np.eye(count), hamiltonian.overlap), count
    )
    parts = [rotation[:, :count] @ part for part in block]
    for part, addition in zip(parts, search, strict=True):
        part += rotation[:, count:] @ addition
    return energies_n, Block(*parts)


def _lowest(matrix: Any, overlap: Any, count: int) -> tuple[Reals, Waves]:
    """The lowest states, leaving out directions that are dependent within rounding."""
    matrix, overlap = matrix.astype(np.complex64), overlap.astype(np.complex64)
    try:
        cholesky(
            overlap - np.float32(DEPENDENT_BELOW) * np.eye(len(overlap), dtype=np.float32), check_finite=False
        )
        energies, vectors = eigh(matrix, overlap, check_finite=False)
    except np.linalg.LinAlgError:
        sizes, directions = np.linalg.eigh(overlap.astype(complex))
        basis = directions[:, sizes > DEPENDENT_BELOW] / np.sqrt(sizes[sizes > DEPENDENT_BELOW])
        energies, vectors = np.linalg.eigh(basis.conj().T @ matrix @ basis)
        vectors = basis @ vectors
        if len(energies) < count:
            raise
    return energies[:count].astype(float), np.ascontiguousarray(vectors[:, :count].T, np.complex64)


@cache
def _bound_states(data: Any) -> list[Radial]:
    states = zip(data.n_j, data.l_j, data.phit_jg, strict=True)
    return [bessel_transform(data.rgd, wave_g, ell) for n, ell, wave_g in states if n > 0]


def _atomic_guess(wfs: FastWaveFunctions) -> Waves:
    """Bound atomic states, and a few smooth random waves for the symmetries that those lack."""
    plane_waves = wfs.psit_nX.desc
    orbitals = AtomicFunctions(
        [_bound_states(s.data) for s in wfs.setups], wfs.relpos_ac, plane_waves
    ).matrix()
    count = max(wfs.nbands - len(orbitals), 0) + 2 * len(wfs.setups) + 5
    noise = np.random.default_rng(0).standard_normal((count, 2 * orbitals.shape[1]), np.float32)
    width = np.partition(plane_waves.ekin_G, wfs.nbands)[wfs.nbands]
    envelope = (1 / (1 + (plane_waves.ekin_G / width) ** 3)).astype(np.float32)
    guess = np.vstack([orbitals, noise.view(np.complex64) * envelope])
    guess /= np.sqrt(_squares(guess))[:, None]
    return guess


def _store(wfs: FastWaveFunctions, block: Block, energies_n: Reals) -> None:
    np.multiply(block.waves, wfs.psit_nX.desc.volume**-0.5, out=wfs.psit_nX.data)
    if wfs._P_ani is None:
        layout = AtomArraysLayout([setup.ni for setup in wfs.setups], wfs.atomdist, complex)
        wfs._P_ani = layout.empty(wfs.nbands)
    wfs._P_ani.data[:] = block.projections
    wfs.eig_n = energies_n
    wfs.orthonormalized, wfs.is_empty = True, False

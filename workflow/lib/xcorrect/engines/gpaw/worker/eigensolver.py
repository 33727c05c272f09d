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
from xcorrect.engines.gpaw.worker.coefficients import Rows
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

    waves: Rows
    projections: Rows
    applied: Rows


class Hamiltonian:
    """The Hamiltonian and overlap of one k-point and spin."""

    def __init__(self, wfs: FastWaveFunctions, potential: Any) -> None:
        self._wfs, self._potential = wfs, potential
        self._projectors = wfs.coefficients.of_functions(wfs.projector_functions.matrix())
        parts, dtype = wfs.coefficients.parts, wfs.coefficients.dtype
        self._dH = block_diag(*[dH[wfs.spin].astype(dtype) for dH in potential.dH_asii.values()] * parts)
        self._dS = block_diag(*[setup.dO_ii.astype(dtype) for setup in wfs.setups] * parts)
        self.kinetic_G = wfs.psit_nX.desc.ekin_G.astype(np.float32)

    def block(self, waves_nG: Rows) -> Block:
        multiply = self._wfs.coefficients.multiply
        applied_nG = multiply(self._potential.vt_sR.data[self._wfs.spin], waves_nG)
        applied_nG += waves_nG * self.kinetic_G.astype(waves_nG.dtype)
        if self._potential.dedtaut_sR is not None:
            field_R = self._potential.dedtaut_sR.data[self._wfs.spin] / 2
            for vectors_G in self._wfs.wave_vectors_vG:
                applied_nG += vectors_G * multiply(field_R, vectors_G * waves_nG)
        return Block(waves_nG, dots(self._projectors, waves_nG).T, applied_nG)

    def matrix(self, left: Block, right: Block) -> Rows:
        return dots(left.waves, right.applied) + left.projections.conj() @ self._dH @ right.projections.T

    def overlap(self, left: Block, right: Block) -> Rows:
        return dots(left.waves, right.waves) + left.projections.conj() @ self._dS @ right.projections.T

    def residuals(self, block: Block, energies_n: Reals) -> Rows:
        column = energies_n[:, None].astype(block.waves.dtype)
        on_atoms = block.projections @ self._dH - column * (block.projections @ self._dS)
        residuals_nG: Rows = on_atoms @ self._projectors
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
        start = _atomic_guess(wfs) if wfs.is_empty else wfs.coefficients.of_waves(unit_waves(wfs))
        block = hamiltonian.block(start)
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
        if not np.isfinite(energies_n).all():  # the next rung of the ladder takes over
            raise np.linalg.LinAlgError("the eigenvalues are not finite")
        _store(wfs, block, energies_n)
        return float(filled_n @ errors_n)


def _squares(waves_nG: Rows) -> Any:
    parts = waves_nG.view(np.float32)
    return np.vecdot(parts, parts)


def _precondition(residuals_nG: Rows, waves_nG: Rows, kinetic_G: Any) -> Rows:
    """Damp the plane waves whose kinetic energy is above the band's own, and normalise."""
    parts, kinetic = waves_nG.view(np.float32), np.repeat(kinetic_G, waves_nG.itemsize // 4)
    scale_n = 1.5 * ((parts * parts) @ kinetic)
    damping = scale_n[:, None] ** 2 + kinetic**2
    residuals_nG.view(np.float32)[:] /= np.sqrt(damping, out=damping)
    residuals_nG.view(np.float32)[:] /= np.sqrt(_squares(residuals_nG))[:, None]
    return residuals_nG


def _extend(hamiltonian: Hamiltonian, block: Block, energies_n: Reals, search: Block) -> tuple[Reals, Block]:
    count = len(energies_n)

    def bordered(corner: Reals, elements: Any) -> Any:
        side = elements(block, search)
        return np.block([[corner.astype(side.dtype), side], [side.conj().T, elements(search, search)]])

    energies_n, rotation = _lowest(
        bordered(np.diag(energies_n), hamiltonian.matrix), bordered(np.eye(count), hamiltonian.overlap), count
    )
    parts = [rotation[:, :count] @ part for part in block]
    for part, addition in zip(parts, search, strict=True):
        part += rotation[:, count:] @ addition
    return energies_n, Block(*parts)


def _lowest(matrix: Any, overlap: Any, count: int) -> tuple[Reals, Rows]:
    """The lowest states, leaving out directions that are dependent within rounding."""
    try:
        cholesky(
            overlap - np.float32(DEPENDENT_BELOW) * np.eye(len(overlap), dtype=np.float32), check_finite=False
        )
        energies, vectors = eigh(matrix, overlap, check_finite=False)
    except np.linalg.LinAlgError:
        sizes, directions = np.linalg.eigh(overlap.astype(np.result_type(overlap, float)))
        basis = directions[:, sizes > DEPENDENT_BELOW] / np.sqrt(sizes[sizes > DEPENDENT_BELOW])
        energies, vectors = np.linalg.eigh(basis.conj().T @ matrix @ basis)
        vectors = basis @ vectors
        if len(energies) < count:
            raise
    return energies[:count].astype(float), np.ascontiguousarray(vectors[:, :count].T, matrix.dtype)


@cache
def _bound_states(data: Any) -> list[Radial]:
    states = zip(data.n_j, data.l_j, data.phit_jg, strict=True)
    return [bessel_transform(data.rgd, wave_g, ell) for n, ell, wave_g in states if n > 0]


def _atomic_guess(wfs: FastWaveFunctions) -> Rows:
    """Bound atomic states, and a few smooth random waves for the symmetries that those lack."""
    plane_waves = wfs.psit_nX.desc
    bound = AtomicFunctions([_bound_states(s.data) for s in wfs.setups], wfs.relpos_ac, plane_waves).matrix()
    orbitals = wfs.coefficients.of_functions(bound)
    if len(orbitals) > len(bound):  # the real and imaginary parts span no more than the orbitals do
        orbitals = np.linalg.eigh(dots(orbitals, orbitals))[1][:, -len(bound) :].T @ orbitals
    count = max(wfs.nbands - len(orbitals), 0) + 2 * len(wfs.setups) + 5
    noise = np.random.default_rng(0).standard_normal((count, orbitals[0].nbytes // 4), np.float32)
    width = np.partition(plane_waves.ekin_G, wfs.nbands)[wfs.nbands]
    envelope = (1 / (1 + (plane_waves.ekin_G / width) ** 3)).astype(np.float32)
    guess = np.vstack([orbitals, noise.view(orbitals.dtype) * envelope])
    guess /= np.sqrt(_squares(guess))[:, None]
    return guess


def _store(wfs: FastWaveFunctions, block: Block, energies_n: Reals) -> None:
    np.multiply(wfs.coefficients.to_waves(block.waves), wfs.psit_nX.desc.volume**-0.5, out=wfs.psit_nX.data)
    if wfs._P_ani is None:
        layout = AtomArraysLayout([setup.ni for setup in wfs.setups], wfs.atomdist, complex)
        wfs._P_ani = layout.empty(wfs.nbands)
    wfs._P_ani.data[:] = wfs.coefficients.to_projections(block.projections)
    wfs.eig_n = energies_n
    wfs.orthonormalized, wfs.is_empty = True, False

"""Bond indicators and orbital shares from plane-wave bands, in place of LOBSTER.

After Maintz et al., J. Comput. Chem. 34, 2557 (2013) and 37, 1030 (2016), and Müller et al.,
J. Phys. Chem. C 125, 7959 (2021). docs/features.md gives the method and its agreement with LOBSTER.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from ase.units import Ha
from gpaw.new.calculation import DFT
from scipy.linalg import block_diag
from scipy.special import ndtr

from xcorrect.engines.gpaw.protocol import Projection
from xcorrect.engines.gpaw.worker.atomic import AtomicFunctions, Reals, dots
from xcorrect.engines.gpaw.worker.bonds import Bonds
from xcorrect.engines.gpaw.worker.orbitals import Basis, basis
from xcorrect.engines.gpaw.worker.waves import unit_waves

# Softens the window's edges, so that the shares do not jump with the k-grid.
EDGE_WIDTH = 0.1


class Bands(NamedTuple):
    """One k-point's bands in Löwdin's orthonormal orbitals."""

    coefficients_Mn: Any
    overlap_MM: Any
    inverse_root_MM: Any
    captured_n: Reals


def project(dft: DFT, top: float, bond_cutoff: float, window: float) -> Projection | None:
    """`top` is the highest occupied level, in eV. Only the first MPI rank gets the result."""
    ibzwfs = dft.ibzwfs
    bases = [basis(setup.data, dft.params.mode.ecut / Ha) for setup in dft.setups]
    ells_a = [[orbital.ell for orbital in atom.orbitals] for atom in bases]
    ell_M = np.array([ell for ells in ells_a for ell in ells for _ in range(2 * ell + 1)])
    bonds = Bonds(dft.atoms, ells_a, bond_cutoff)
    blocks_sxbmm = np.zeros((ibzwfs.nspins, 4, *bonds.shape))
    shares_M, filled_s, captured_s = np.zeros(len(ell_M)), np.zeros(ibzwfs.nspins), np.zeros(ibzwfs.nspins)
    for wfs in _on_first_rank(ibzwfs):
        C, S, root, captured_n = _bands(wfs, bases)
        energies_n, filled_n = wfs.eig_n[: len(C)] * Ha - top, wfs.occ_n[: len(C)]
        H, P = (C * energies_n) @ C.conj().T, (C * filled_n) @ C.conj().T
        blocks_sxbmm[wfs.spin] += wfs.weight * bonds.blocks(np.array([H, P, S, root @ P @ root]), wfs.kpt_c)
        shares_M += wfs.weight * np.abs(C) ** 2 @ ndtr((window - np.abs(energies_n)) / EDGE_WIDTH)
        filled_s[wfs.spin] += wfs.weight * wfs.occ_n.sum()
        captured_s[wfs.spin] += wfs.weight * (filled_n @ (1 - np.abs(1 - captured_n)))
    if dft.comm.rank > 0:
        return None
    H, P, S, Q = np.moveaxis(bonds.symmetrised(blocks_sxbmm, ibzwfs.ibz.symmetries), 1, 0)
    icohp, icoop, icobi = (ibzwfs.spin_degeneracy * x.sum(axis=(0, 2, 3)) for x in (P * H, Q * S, 2 * P * P))
    columns = bonds.first, bonds.second, bonds.distances, icohp, icoop, icobi
    return {
        "bonds": list(zip(*(column.tolist() for column in columns), strict=True)),
        "shares": (np.bincount(ell_M, shares_M, minlength=4) / shares_M.sum()).tolist(),
        "spilling": float((1 - captured_s / np.maximum(filled_s, 1e-9))[filled_s > 0.1].max()),
    }


def _on_first_rank(ibzwfs: Any) -> Iterator[Any]:
    if ibzwfs.comm.size == 1:
        yield from ibzwfs
        return
    for k in range(len(ibzwfs.ibz)):
        for spin in range(ibzwfs.nspins):
            wfs = ibzwfs.get_wfs_on_master(kpt=k, spin=spin)
            if ibzwfs.comm.rank == 0:
                yield wfs


def _bands(wfs: Any, bases: list[Basis]) -> Bands:
    plane_waves = wfs.psit_nX.desc
    orbitals = AtomicFunctions([atom.orbitals for atom in bases], wfs.relpos_ac, plane_waves).matrix()
    # As in LOBSTER, an orbital meets the augmentation of its own atom only.
    augmentation = block_diag(*(atom.augmentation_Mi for atom in bases)) @ wfs.P_ani.data[: len(orbitals)].T
    T = dots(orbitals, unit_waves(wfs)[: len(orbitals)]) + augmentation
    S = dots(orbitals, orbitals) + block_diag(*(atom.missed_MM for atom in bases))
    sizes, directions = np.linalg.eigh(S)
    root = (directions / np.sqrt(np.maximum(sizes, 1e-6))) @ directions.conj().T
    projected = root @ T
    left, _, right = np.linalg.svd(projected)
    return Bands(left @ right, S, root, (np.abs(projected) ** 2).sum(axis=0))

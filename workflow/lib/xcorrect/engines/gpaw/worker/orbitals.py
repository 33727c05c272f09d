"""The atomic orbitals that the bands are projected on: a minimal basis, like LOBSTER's."""

import gzip
from functools import cache
from typing import NamedTuple

import numpy as np
from gpaw.setup_data import SetupData
from scipy.integrate import simpson

from xcorrect.engines.gpaw.datasets import OWN
from xcorrect.engines.gpaw.worker.atomic import Radial, Reals, bessel_transform
from xcorrect.engines.gpaw.worker.hartree_fock import atomic_orbitals
from xcorrect.paths import RESOURCES


@cache
def dataset(symbol: str, name: str) -> SetupData:
    if name != OWN:
        return SetupData(symbol, "PBE", name=name)
    data = SetupData(symbol, "PBE", name=name, readxml=False)
    data.read_xml(gzip.decompress((RESOURCES / "datasets" / f"{data.stdfilename}.gz").read_bytes()))
    return data


def _shells(data: SetupData) -> list[int]:
    """Every bound shell of the dataset except an empty p shell, which only beryllium keeps."""
    states = enumerate(zip(data.n_j, data.l_j, data.f_j, strict=True))
    return [
        j for j, (n, ell, filling) in states if n > 0 and (filling > 0 or ell != 1 or data.symbol == "Be")
    ]


def basis_size(data: SetupData) -> int:
    return sum(2 * data.l_j[j] + 1 for j in _shells(data))


def _orbital(data: SetupData, j: int) -> Reals:
    """Hartree-Fock's, or the dataset's own for a shell that is empty in the atom."""
    hartree_fock = atomic_orbitals(data.symbol).get((data.n_j[j], data.l_j[j]))
    wave_g: Reals = data.phi_jg[j] if hartree_fock is None else hartree_fock(data.rgd.r_g)
    return wave_g / float(data.rgd.integrate(wave_g**2) / (4 * np.pi)) ** 0.5


class Basis(NamedTuple):
    orbitals: list[Radial]
    missed_MM: Reals  # the part of the atom's own overlaps that lies above the cutoff
    augmentation_Mi: Reals  # overlaps with its all-electron less pseudo partial waves


@cache
def basis(data: SetupData, cutoff: float) -> Basis:
    ells = [data.l_j[j] for j in _shells(data)]
    orbitals_jg = np.array([_orbital(data, j) for j in _shells(data)])
    radials = [bessel_transform(data.rgd, f_g, ell) for ell, f_g in zip(ells, orbitals_jg, strict=True)]
    q = np.linspace(0, (2 * cutoff) ** 0.5, 401)
    transforms_jq = np.array([transform(q) * q ** (ell + 1) for ell, transform in radials])
    covered_jj = simpson(transforms_jq[:, None] * transforms_jq, x=q) / (2 * np.pi) ** 3
    weighted_jg = orbitals_jg * data.rgd.dv_g / (4 * np.pi)
    differences_jg = (np.array(data.phi_jg) - data.phit_jg) * (data.rgd.r_g <= 1.2 * max(data.rcut_j))
    return Basis(
        radials,
        _for_each_m(weighted_jg @ orbitals_jg.T - covered_jj, ells, ells),
        _for_each_m(weighted_jg @ differences_jg.T, ells, data.l_j),
    )


def _for_each_m(radial_jj: Reals, rows: list[int], columns: list[int]) -> Reals:
    """Radial integrals as a matrix between functions, of which only those of equal ℓ and m overlap."""
    return np.block(
        [
            [radial_jj[i, j] * (a == b) * np.eye(2 * a + 1, 2 * b + 1) for j, b in enumerate(columns)]
            for i, a in enumerate(rows)
        ]
    )

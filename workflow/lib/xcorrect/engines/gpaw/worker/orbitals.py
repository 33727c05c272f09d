"""The atomic orbitals that the bands are projected on: a minimal basis, like LOBSTER's."""

from functools import cache
from typing import NamedTuple

import numpy as np
from gpaw.setup_data import SetupData
from scipy.integrate import simpson

from xcorrect.engines.gpaw.worker.atomic import Radial, Reals, bessel_transform
from xcorrect.engines.gpaw.worker.hartree_fock import atomic_orbitals


@cache
def dataset(symbol: str, name: str) -> SetupData:
    return SetupData(symbol, "PBE", name=name)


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
    corrections: list[Radial]  # all-electron less pseudo partial waves, one for each projector
    # What the plane waves miss of two integrals within one atom:
    overlap_MM: Reals
    correction_Mi: Reals


@cache
def basis(data: SetupData, cutoff: float) -> Basis:
    orbitals = [(data.l_j[j], _orbital(data, j)) for j in _shells(data)]
    inside_g = data.rgd.r_g <= 1.2 * max(data.rcut_j)
    waves = zip(data.l_j, data.phi_jg, data.phit_jg, strict=True)
    corrections = [(ell, (phi_g - phit_g) * inside_g) for ell, phi_g, phit_g in waves]
    q = np.linspace(0, (2 * cutoff) ** 0.5, 401)
    left, right = (
        [(f_g, bessel_transform(data.rgd, f_g, ell)) for ell, f_g in fs] for fs in (orbitals, corrections)
    )

    def missed(first: tuple[Reals, Radial], second: tuple[Reals, Radial]) -> Reals:
        (f_g, f), (g_g, g) = first, second
        if f.ell != g.ell:
            return np.zeros((2 * f.ell + 1, 2 * g.ell + 1))
        covered = simpson(f.transform(q) * g.transform(q) * q ** (2 * f.ell + 2), x=q) / (2 * np.pi) ** 3
        exact: float = data.rgd.integrate(f_g * g_g) / (4 * np.pi)
        return np.eye(2 * f.ell + 1) * (exact - float(covered))

    return Basis(
        [radial for _, radial in left],
        [radial for _, radial in right],
        np.block([[missed(f, g) for g in left] for f in left]),
        np.block([[missed(f, g) for g in right] for f in left]),
    )

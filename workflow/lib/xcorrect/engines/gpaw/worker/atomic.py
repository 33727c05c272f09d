"""Functions centred on atoms (projectors and orbitals), expanded in the plane waves of one k-point."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from gpaw.ffbt import rescaled_fourier_bessel_transform
from gpaw.sphere.spherical_harmonics import Y
from numpy.typing import NDArray
from scipy.interpolate import CubicSpline
from scipy.linalg.blas import get_blas_funcs
from scipy.special import spherical_jn

from xcorrect.engines.gpaw.worker.sphere import Waves

Reals = NDArray[np.float64]

# Up to a cutoff of 1,960 eV.
WAVE_NUMBERS = np.linspace(0, 12**0.5, 120) ** 2


class Radial(NamedTuple):
    """A radial function f in reciprocal space: `transform(q)` is 4π/q^l ∫ f(r) j_l(qr) r² dr."""

    ell: int
    transform: Callable[[Reals], Reals]


def bessel_transform(grid: Any, values_g: Reals, ell: int) -> Radial:
    q = np.maximum(WAVE_NUMBERS, 1e-6)
    reach = np.flatnonzero(np.abs(values_g) > 1e-7)[-1]
    # The dataset's grid is too coarse in the tail for the fastest oscillation.
    r = np.linspace(0, grid.r_g[reach] ** 0.5, 500) ** 2
    weights = 4 * np.pi * CubicSpline(grid.r_g, values_g)(r) * r**2 * np.gradient(r)
    return Radial(ell, CubicSpline(WAVE_NUMBERS, spherical_jn(ell, np.outer(q, r)) @ weights / q**ell))


@cache
def projectors(setup: Any) -> list[Radial]:
    return [Radial(spline.l, rescaled_fourier_bessel_transform(spline).map) for spline in setup.pt_j]


def dots(left_mG: NDArray[Any], right_nG: NDArray[Any]) -> NDArray[Any]:
    """All inner products ⟨left|right⟩, without making a conjugated copy."""
    return get_blas_funcs("gemm", dtype=left_mG.dtype)(1.0, left_mG.T, right_nG.T, trans_a=2)


class AtomicFunctions:
    """Bloch sums of unit norm. Shapes and phases are kept, as the matrices of all k-points are too large."""

    def __init__(self, radials_a: Sequence[Sequence[Radial]], relpos_ac: Reals, plane_waves: Any) -> None:
        q_Gv = plane_waves.G_plus_k_Gv
        q_G = np.linalg.norm(q_Gv, axis=1)
        harmonic = cache(lambda index: Y(index, *q_Gv.T) / plane_waves.volume**0.5)
        shapes: dict[int, Waves] = {}
        for radials in radials_a:
            if id(radials) not in shapes:
                rows = [
                    (-1j) ** ell * values_G * harmonic(ell**2 + m)
                    for ell, values_G in ((ell, transform(q_G)) for ell, transform in radials)
                    for m in range(2 * ell + 1)
                ]
                shapes[id(radials)] = np.array(rows, np.complex64)
        self._shapes_a = [shapes[id(radials)] for radials in radials_a]
        self._phases_aG = np.exp(-1j * (relpos_ac @ plane_waves.cell_cv) @ q_Gv.T).astype(np.complex64)
        self.edges = np.cumsum([0] + [len(shape) for shape in self._shapes_a])

    def matrix(self) -> Waves:
        functions = np.empty((self.edges[-1], self._phases_aG.shape[1]), np.complex64)
        for atom, (shape, phase) in enumerate(zip(self._shapes_a, self._phases_aG, strict=True)):
            np.multiply(shape, phase, out=functions[self.edges[atom] : self.edges[atom + 1]])
        return functions

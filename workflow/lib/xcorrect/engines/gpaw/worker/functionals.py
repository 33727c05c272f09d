"""Functionals for GPAW. conda-forge's build is not linked to Libxc, so the library is called directly."""

import ctypes
import sys
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from gpaw.dft import XC as Parameter
from gpaw.xc import XC
from gpaw.xc.kernel import XCKernel

from xcorrect.engines.gpaw.worker.atomic import Reals

META_GGAS = {
    "SCAN": ("mgga_x_scan", "mgga_c_scan"),
    "r2SCAN": ("mgga_x_r2scan", "mgga_c_r2scan"),
}
SMALLEST_DENSITY = 1e-10
VACUUM = 1e-4


class Functional(Parameter):
    def functional(self, **_: Any) -> Any:
        return XC(MetaGgaKernel(self.name, **self.kwargs) if self.name in META_GGAS else self.name)


@cache
def _libxc() -> ctypes.CDLL:
    library = ctypes.CDLL(str(next(Path(sys.prefix, "lib").glob("libxc.*"))))
    library.xc_func_alloc.restype = ctypes.c_void_p
    return library


@cache
def _handle(name: str, spins: int) -> ctypes.c_void_p:
    library = _libxc()
    handle = ctypes.c_void_p(library.xc_func_alloc())
    library.xc_func_init(handle, library.xc_functional_get_number(name.encode()), spins)
    # Pseudo-densities break the Fermi-hole bound, and an SCF that enforces it does not converge.
    library.xc_func_set_fhc_enforcement(handle, 0)
    library.xc_func_set_dens_threshold(handle, ctypes.c_double(SMALLEST_DENSITY))
    return handle


class MetaGgaKernel:
    type = "MGGA"

    def __init__(self, name: str, bounded: bool = False) -> None:
        """`bounded` keeps τ above von Weizsäcker's. That suits an energy, but has no matching potential."""
        self.name, self._bounded = name, bounded

    def calculate(
        self,
        e_g: Reals,
        n_sg: Reals,
        dedn_sg: Reals,
        sigma_xg: Reals,
        dedsigma_xg: Reals,
        tau_sg: Reals,
        dedtau_sg: Reals,
    ) -> None:
        """GPAW's convention: `dedn_sg` is added to, and the other results are overwritten."""
        n, sigma, tau = (np.ascontiguousarray(a.reshape(len(a), -1).T) for a in (n_sg, sigma_xg, tau_sg))
        n = np.maximum(n, 0)
        if len(n_sg) == 2:
            # Where an antiferromagnet's two gradients cancel, Libxc takes the root of their rounding error.
            opposed = -(1 - 1e-10) * sigma[:, ::2].mean(axis=1)
            sigma = np.column_stack([sigma[:, 0], np.maximum(sigma[:, 1], opposed), sigma[:, 2]])
        tau = np.maximum(tau, self._bounded * sigma[:, ::2] / (8 * np.maximum(n, SMALLEST_DENSITY)))
        e_g[:] = dedsigma_xg[:] = dedtau_sg[:] = 0
        own_sg = np.zeros_like(dedn_sg)
        for part in META_GGAS[self.name]:
            energy, dedn, dedsigma, unused, dedtau = (np.zeros_like(a) for a in (n[:, 0], n, sigma, n, n))
            arrays = (n, sigma, unused, tau, energy, dedn, dedsigma, unused, dedtau)
            pointers = (array.ctypes.data_as(ctypes.c_void_p) for array in arrays)
            _libxc().xc_mgga_exc_vxc(_handle(part, len(n_sg)), ctypes.c_size_t(len(n)), *pointers)
            e_g += (energy * n.sum(axis=1)).reshape(e_g.shape)
            for total, values in ((own_sg, dedn), (dedsigma_xg, dedsigma), (dedtau_sg, dedtau)):
                total += values.T.reshape(total.shape)
        _fade_into_pbe(
            *(a.reshape(len(a), -1) for a in (e_g[None], n_sg, own_sg, sigma_xg, dedsigma_xg, dedtau_sg))
        )
        dedn_sg += own_sg


def _fade_into_pbe(
    e_1g: Reals, n_sg: Reals, dedn_sg: Reals, sigma_xg: Reals, dedsigma_xg: Reals, dedtau_sg: Reals
) -> None:
    """In a vacuum the density is numerical ripple, on which a meta-GGA's potential diverges."""
    # The harmonic mean over the spins, since either alone can be ripple.
    spins_sg = len(n_sg) * np.maximum(n_sg, SMALLEST_DENSITY)
    mean_g = 1 / (1 / spins_sg).mean(axis=0)
    thin = np.flatnonzero(mean_g < 30 * VACUUM)
    n, sigma = n_sg.take(thin, axis=1), sigma_xg.take(thin, axis=1)
    energy, dedn, dedsigma = np.zeros(len(thin)), np.zeros_like(n), np.zeros_like(sigma)
    XCKernel("PBE").calculate(energy, n, dedn, sigma, dedsigma)
    ratio = mean_g[thin] / VACUUM
    pbe_share = 1 / (1 + ratio**4)
    slope = -4 * ratio**3 * pbe_share**2 / VACUUM * (mean_g[thin] / spins_sg[:, thin]) ** 2
    dedn_sg[:, thin] += pbe_share * (dedn - dedn_sg[:, thin]) + slope * (energy - e_1g[0, thin])
    dedsigma_xg[:, thin] += pbe_share * (dedsigma - dedsigma_xg[:, thin])
    dedtau_sg[:, thin] *= 1 - pbe_share
    e_1g[0, thin] += pbe_share * (energy - e_1g[0, thin])

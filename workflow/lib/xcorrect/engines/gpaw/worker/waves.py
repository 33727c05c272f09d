"""GPAW's wave functions of one k-point and spin, with their costly parts in single precision."""

from functools import cached_property
from typing import Any

import numpy as np
from gpaw.new.pwfd.wave_functions import PWFDWaveFunctions

from xcorrect.engines.gpaw.worker.atomic import AtomicFunctions, Reals, projectors
from xcorrect.engines.gpaw.worker.coefficients import ComplexCoefficients, RealCoefficients, Rows
from xcorrect.engines.gpaw.worker.sphere import SphereTransform, Waves


def unit_waves(wfs: Any) -> Waves:
    """Coefficients whose plain inner product is the integral over the cell."""
    waves_nG: Waves = wfs.psit_nX.data.astype(np.complex64)
    waves_nG *= np.float32(wfs.psit_nX.desc.volume**0.5)
    return waves_nG


class FastWaveFunctions(PWFDWaveFunctions):
    grid_shape: tuple[int, int, int]
    centre_c: Reals | None  # of inversion
    is_empty = True

    @cached_property
    def coefficients(self) -> ComplexCoefficients:
        transform = SphereTransform(self.psit_nX.desc.indices_cG, self.grid_shape)
        if self.centre_c is None:
            return ComplexCoefficients(transform)
        return RealCoefficients(transform, self.psit_nX.desc, self.centre_c)

    @cached_property
    def projector_functions(self) -> AtomicFunctions:
        if self.other_spin is not None:
            shared: AtomicFunctions = self.other_spin.projector_functions
            return shared
        radials_a = [projectors(setup) for setup in self.setups]
        return AtomicFunctions(radials_a, self.relpos_ac, self.psit_nX.desc)

    @property
    def wave_vectors_vG(self) -> Rows:
        return np.ascontiguousarray(self.psit_nX.desc.G_plus_k_Gv.T, self.coefficients.dtype)

    def _rows(self) -> Rows:
        return self.coefficients.of_waves(self.psit_nX.data.astype(np.complex64))

    def add_to_density(self, nt_sR: Any, D_asii: Any) -> None:
        occ_n = self.weight * self.spin_degeneracy * self.myocc_n
        for D_sii, P_ni in zip(D_asii.values(), self.P_ani.values(), strict=True):
            D_sii[self.spin] += ((P_ni.conj().T * occ_n) @ P_ni).real
        nt_sR.data[self.spin] += self.coefficients.density(occ_n, self._rows())

    def add_to_ked(self, taut_sR: Any) -> None:
        occ_n = self.weight * self.spin_degeneracy * self.myocc_n
        rows_nG = self._rows()
        for vectors_G in self.wave_vectors_vG:
            taut_sR.data[self.spin] += self.coefficients.density(occ_n / 2, rows_nG * vectors_G)

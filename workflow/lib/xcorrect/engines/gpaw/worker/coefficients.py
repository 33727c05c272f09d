"""The numbers that the solver holds a wave in.

About a centre of inversion, plane-wave coefficients can be taken as real. That halves the Fourier transforms,
since two waves then share one, and makes the matrix products two to four times cheaper.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from xcorrect.engines.gpaw.worker.atomic import Reals
from xcorrect.engines.gpaw.worker.sphere import SphereTransform, Waves

Rows = NDArray[Any]  # real or complex, in single precision


class ComplexCoefficients:
    dtype: type = np.complex64
    parts = 1  # rows that one atomic function takes

    def __init__(self, transform: SphereTransform) -> None:
        self._transform = transform

    def of_waves(self, waves_nG: Waves) -> Rows:
        return waves_nG

    def to_waves(self, rows_nG: Rows) -> Waves:
        return rows_nG

    def of_functions(self, functions_iG: Waves) -> Rows:
        return functions_iG

    def to_projections(self, products_ni: Rows) -> Waves:
        return products_ni

    def multiply(self, field_R: Reals, rows_nG: Rows) -> Rows:
        return self._transform.multiply(field_R, rows_nG)

    def density(self, weights_n: Reals, rows_nG: Rows) -> Rows:
        return self._transform.density(self._weighted(weights_n, rows_nG))

    @staticmethod
    def _weighted(weights_n: Reals, rows_nG: Rows) -> Rows:
        filled = weights_n > 1e-10
        return rows_nG[filled] * np.sqrt(weights_n[filled, None]).astype(np.float32)


class RealCoefficients(ComplexCoefficients):
    dtype = np.float32
    parts = 2

    def __init__(self, transform: SphereTransform, plane_waves: Any, centre_c: Reals) -> None:
        super().__init__(transform)
        angles_G = plane_waves.G_plus_k_Gv @ (centre_c @ plane_waves.cell_cv)
        self._phase_G = np.exp(-1j * angles_G).astype(np.complex64)

    def of_waves(self, waves_nG: Waves) -> Rows:
        return np.ascontiguousarray((waves_nG * self._phase_G.conj()).real)

    def to_waves(self, rows_nG: Rows) -> Waves:
        return rows_nG * self._phase_G

    def of_functions(self, functions_iG: Waves) -> Rows:
        centred_iG = functions_iG * self._phase_G.conj()
        return np.vstack([centred_iG.real, centred_iG.imag])

    def to_projections(self, products_ni: Rows) -> Waves:
        real, imaginary = np.hsplit(products_ni, 2)
        return real - 1j * imaginary

    def multiply(self, field_R: Reals, rows_nG: Rows) -> Rows:
        paired = self._transform.multiply(field_R, self._paired(rows_nG))
        paired *= self._phase_G.conj()
        products_nG = np.empty_like(rows_nG)
        products_nG[::2], products_nG[1::2] = paired.real, paired.imag[: len(rows_nG) // 2]
        return products_nG

    def density(self, weights_n: Reals, rows_nG: Rows) -> Rows:
        """A pair's cross term is odd under the inversion, so it vanishes when GPAW symmetrises."""
        return self._transform.density(self._paired(self._weighted(weights_n, rows_nG)))

    def _paired(self, rows_nG: Rows) -> Waves:
        paired = rows_nG[::2].astype(np.complex64)
        paired.imag[: len(rows_nG) // 2] = rows_nG[1::2]
        paired *= self._phase_G
        return paired

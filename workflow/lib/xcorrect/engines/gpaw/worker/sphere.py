"""Fourier transforms between a sphere of plane waves and the real-space grid, in single precision."""

from functools import lru_cache

import numpy as np
import pyfftw
from numpy.typing import NDArray

Waves = NDArray[np.complex64]


class _Plans:
    """One-dimensional transforms that skip the lines where the sphere leaves the grid empty."""

    def __init__(self, shape: tuple[int, int, int], rows: int, columns: int) -> None:
        grid = pyfftw.empty_aligned(shape, np.complex64)
        passes = [(grid[:rows, :columns], 2), (grid[:rows], 1), (grid, 0)]
        self.to_grid = [pyfftw.FFTW(part, part, (axis,), "FFTW_BACKWARD") for part, axis in passes]
        self.to_sphere = [pyfftw.FFTW(part, part, (axis,), "FFTW_FORWARD") for part, axis in passes[::-1]]
        self.values_R = grid.reshape(-1)


_plans = lru_cache(maxsize=16)(_Plans)


class SphereTransform:
    def __init__(self, indices_cG: NDArray[np.integer], shape: tuple[int, int, int]) -> None:
        # Moving the sphere into a corner gives the wave a phase, which cancels in both operations.
        corner_cG = indices_cG - indices_cG.min(axis=1, keepdims=True)
        self._shape = shape
        self._places = np.ravel_multi_index(tuple(corner_cG), shape)
        self._plans = _plans(shape, *(corner_cG.max(axis=1)[:2] + 1).tolist())

    def _to_grid(self, wave_G: Waves) -> Waves:
        values_R: Waves = self._plans.values_R
        values_R.view(np.uint8).fill(0)
        values_R[self._places] = wave_G
        for plan in self._plans.to_grid:
            plan.execute()
        return values_R

    def multiply(self, field_R: NDArray[np.float64], waves_nG: Waves) -> Waves:
        scaled_R = (field_R.ravel() / field_R.size).astype(np.complex64)
        products_nG = np.empty_like(waves_nG)
        for wave_G, product_G in zip(waves_nG, products_nG, strict=True):
            values_R = self._to_grid(wave_G)
            values_R *= scaled_R
            for plan in self._plans.to_sphere:
                plan.execute()
            values_R.take(self._places, out=product_G, mode="clip")
        return products_nG

    def density(self, waves_nG: Waves) -> NDArray[np.float32]:
        """The sum of the waves' absolute squares."""
        parts = np.zeros(2 * len(self._plans.values_R), np.float32)
        for wave_G in waves_nG:
            squares = self._to_grid(wave_G).view(np.float32)
            squares *= squares
            parts += squares
        return (parts[::2] + parts[1::2]).reshape(self._shape)

"""Computing the one-centre exchange-correlation correction once for all atoms that symmetry relates."""

from typing import Any

import numpy as np
from gpaw.new.symmetry import SymmetrizationPlan
from gpaw.utilities import pack_density, pack_hermitian, unpack_density, unpack_hermitian

from xcorrect.engines.gpaw.worker.atomic import Reals


class SharedCorrection:
    """Stands in for a functional's `calculate_paw_correction`."""

    def __init__(self, functional: Any, symmetries: Any, setups: Any) -> None:
        self._calculate = functional.calculate_paw_correction
        self._maps_sa = symmetries.atommap_sa
        self._plan = SymmetrizationPlan(symmetries, [setup.l_j for setup in setups])
        self._last: dict[int, tuple[Reals, Reals, float]] = {}

    def __call__(self, setup: Any, D_sp: Reals, dH_sp: Reals | None = None, a: int = 0) -> float:
        operation = int(self._maps_sa[:, a].argmin())
        first = int(self._maps_sa[operation, a])
        rotation = self._plan.rotations(setup.l_j)[operation]
        turned_sp = np.array([pack_density(rotation.T @ unpack_density(D_p) @ rotation) for D_p in D_sp])
        if first not in self._last or np.abs(self._last[first][0] - turned_sp).max() > 1e-7:
            potential_sp = np.zeros_like(turned_sp)
            self._last[first] = turned_sp, potential_sp, self._calculate(setup, turned_sp, potential_sp, a=a)
        _, potential_sp, energy = self._last[first]
        if dH_sp is not None:
            dH_sp += [pack_hermitian(rotation @ unpack_hermitian(v_p) @ rotation.T) for v_p in potential_sp]
        return energy

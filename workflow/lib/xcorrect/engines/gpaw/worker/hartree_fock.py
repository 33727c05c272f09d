"""Non-relativistic Hartree-Fock orbitals of the free atom, averaged over its ground configuration.

LOBSTER's basis sets are these orbitals. ICOOP depends on their tails, which differ from PBE's.
"""

from collections.abc import Callable
from functools import cache
from math import comb

import numpy as np
from gpaw.atom.configurations import configurations
from scipy.interpolate import CubicSpline

from xcorrect.engines.gpaw.worker.atomic import Reals

Shell = tuple[int, int]

STEP = 0.06
MIXING = 0.35


def _angular(first: int, order: int, second: int) -> float:
    """The square of the 3j symbol with all m zero, for an even sum within the triangle rule."""
    half = (first + order + second) // 2
    parts = (comb(2 * (half - ell), half - ell) for ell in (first, order, second))
    return float(np.prod(list(parts)) / (comb(2 * half, half) * (2 * half + 1)))


class _Atom:
    """Radial functions are kept as r R(r) √dr on a logarithmic grid, so that integrals are plain sums."""

    def __init__(self, symbol: str) -> None:
        self.charge, shells = configurations[symbol]
        self.filling: dict[Shell, float] = {(n, ell): f for n, ell, f, _ in sorted(shells) if f > 0}
        self.r = np.exp(np.arange(np.log(1e-3 / self.charge), np.log(60), STEP))
        self.ells = sorted({ell for _, ell in self.filling})
        self.basis, self.core = {}, {}
        for ell in self.ells:
            self.basis[ell], self.core[ell] = self._slater_basis(ell)
        inner, outer = np.minimum.outer(self.r, self.r), np.maximum.outer(self.r, self.r)
        # The diagonal term removes the error that the kernel's kink brings to the sums.
        self.kernels = [
            (inner / outer) ** k / outer - np.diag((2 * k + 1) * STEP / 12 / self.r)
            for k in range(2 * self.ells[-1] + 1)
        ]

    def _slater_basis(self, ell: int) -> tuple[Reals, Reals]:
        """Orthonormal combinations of even-tempered Slater functions, and their one-electron matrix."""
        r = self.r[:, None]
        exponents = np.exp(np.arange(np.log(0.25), np.log(2.5 * self.charge), 0.3))
        functions = r ** (ell + 1) * np.exp(-exponents * r) * np.sqrt(STEP * r)
        functions /= np.linalg.norm(functions, axis=0)
        applied = functions * ((exponents * (ell + 1) - self.charge) / r - exponents**2 / 2)
        basis, triangle = np.linalg.qr(functions)
        core = np.linalg.solve(triangle.T, applied.T @ basis)
        return basis, (core + core.T) / 2

    def interactions(self, orbitals: dict[Shell, Reals]) -> dict[tuple[int, bool], Reals]:
        """The electrons' field for the full shells of each ℓ, and for its one open shell."""
        fields = {}
        densities = {
            ell: sum(f * np.outer(orbitals[s], orbitals[s]) for s, f in self.filling.items() if s[1] == ell)
            for ell in self.ells
        }
        hartree = self.kernels[0] @ sum(f * orbitals[shell] ** 2 for shell, f in self.filling.items())
        for ell in self.ells:
            field = np.diag(hartree) - sum(
                self._exchange(ell, other) * densities[other] for other in self.ells
            )
            fields[ell, False] = self.basis[ell].T @ field @ self.basis[ell]
        for (n, ell), filling in self.filling.items():
            if filling < 4 * ell + 2:
                # Within an open shell an electron meets f - 1 others, not f less its exchange hole.
                wave, excess = orbitals[n, ell], (filling - 1) * (4 * ell + 2) / (4 * ell + 1) - filling
                own = np.diag(self.kernels[0] @ wave**2) - self._exchange(ell, ell) * np.outer(wave, wave)
                fields[ell, True] = fields[ell, False] + excess * self.basis[ell].T @ own @ self.basis[ell]
        return fields

    @cache  # noqa: B019
    def _exchange(self, first: int, second: int) -> Reals:
        orders = range(abs(first - second), first + second + 1, 2)
        return np.sum([_angular(first, k, second) / 2 * self.kernels[k] for k in orders], axis=0)

    def solve(self, fields: dict[tuple[int, bool], Reals]) -> dict[Shell, Reals]:
        orbitals: dict[Shell, Reals] = {}
        for ell in self.ells:
            shells = [shell for shell in self.filling if shell[1] == ell]
            vectors = np.linalg.eigh(self.core[ell] + fields[ell, False])[1]
            if (ell, True) in fields:
                rest = vectors[:, len(shells) - 1 :]
                rest[:] = rest @ np.linalg.eigh(rest.T @ (self.core[ell] + fields[ell, True]) @ rest)[1]
            orbitals |= {shell: self.basis[ell] @ vectors[:, place] for place, shell in enumerate(shells)}
        return orbitals

    def screened_field(self) -> dict[tuple[int, bool], Reals]:
        """A first guess: Tietz's form of the Thomas-Fermi potential."""
        potential = (self.charge - 1) / self.r * (1 - (1 + 0.606 * self.charge ** (1 / 3) * self.r) ** -2)
        return {(ell, False): (basis.T * potential) @ basis for ell, basis in self.basis.items()}


@cache
def atomic_orbitals(symbol: str) -> dict[Shell, Callable[[Reals], Reals]]:
    """R(r) of each occupied shell (n, ℓ), in bohr."""
    atom = _Atom(symbol)
    orbitals = atom.solve(atom.screened_field())
    fields = atom.interactions(orbitals)
    for _ in range(300):
        previous, orbitals = orbitals, atom.solve(fields)
        fields = {
            key: fields[key] + MIXING * (new - fields[key])
            for key, new in atom.interactions(orbitals).items()
        }
        if max(np.abs(orbitals[shell] ** 2 - previous[shell] ** 2).sum() for shell in orbitals) < 1e-4:
            return {shell: _radial(atom.r, wave) for shell, wave in orbitals.items()}
    raise ArithmeticError(f"the Hartree-Fock atom {symbol} did not converge")


def _radial(grid: Reals, wave: Reals) -> Callable[[Reals], Reals]:
    spline = CubicSpline(grid, wave / (grid * np.sqrt(STEP * grid)))
    return lambda r: np.where(r < grid[-1], spline(np.minimum(r, grid[-1])), 0.0)

"""The parts of a record that are derived from the coordinates, which the record itself does not keep."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from pymatgen.core import Structure

from xcorrect.solids.record import BOND_CUTOFF, Charges, Ddec, Geometry, Shell

COORDINATION_CUTOFF = 8.0
# Smaller charges are grid noise, and their sign means nothing.
NEUTRAL_BELOW = 0.005


class Bond(NamedTuple):
    first: str
    second: str
    distance: float
    weight: float  # 1/2 where a list holds the bond in both directions
    icohp: float | None
    icoop: float | None
    icobi: float | None


def rounded(values: ArrayLike, digits: int = 4) -> list[float]:
    return [float(value) for value in np.round(np.asarray(values, dtype=float), digits) + 0.0]


def element_symbols(structure: Structure) -> list[str]:
    return [site.specie.symbol for site in structure]


class Neighbours:
    """One neighbour search of a structure, and the record's parts that follow from it."""

    def __init__(self, structure: Structure) -> None:
        self._structure = structure
        self._centres, _, _, self._distances = structure.get_neighbor_list(COORDINATION_CUTOFF)
        self._nearest = structure.distance_matrix
        np.fill_diagonal(self._nearest, min(structure.lattice.get_lll_reduced_lattice().abc))

    def geometry(self) -> Geometry:
        elements = np.array(element_symbols(self._structure))
        return Geometry(
            volume=round(self._structure.volume, 5),
            coordination=[_brunner(self._distances[self._centres == atom]) for atom in range(len(elements))],
            nearest={
                str(element): rounded(self._nearest[:, elements == element].min(axis=1), 3)
                for element in np.unique(elements)
            },
        )

    def charges(self, net: ArrayLike) -> Charges:
        charges = np.asarray(net, dtype=float)
        signs = np.sign(charges) * (np.abs(charges) >= NEUTRAL_BELOW)
        distances = np.where(np.outer(signs, signs) < 0, self._nearest, np.inf).min(axis=1)
        return Charges(net=rounded(charges), nearest_opposite=rounded(np.nan_to_num(distances, posinf=0.0)))

    def ddec(self, net: ArrayLike, dipoles: ArrayLike, bond_orders: ArrayLike | None) -> Ddec:
        """`dipoles` are the lengths of the atomic dipoles, in e Å."""
        return Ddec(
            **dict(self.charges(net)),
            dipoles=rounded(dipoles, 5),
            bond_orders=None if bond_orders is None else rounded(bond_orders),
        )


def _brunner(distances: NDArray[np.float64]) -> int:
    """Neighbours up to the largest gap in 1/d.

    pymatgen's BrunnerNNReciprocal gives the same, but builds a site for every neighbour, which costs
    more than reading a whole calculation.
    """
    if len(distances) < 2:
        return len(distances)
    return int(np.argmax(-np.diff(1 / np.sort(distances)))) + 1


def bond_shells(bonds: Iterable[Bond]) -> dict[str, list[Shell]]:
    """Bonds up to BOND_CUTOFF, merged by unordered element pair and distance."""
    groups: dict[tuple[str, float], list[Bond]] = defaultdict(list)
    for bond in bonds:
        if round(bond.distance, 5) <= BOND_CUTOFF:
            groups["-".join(sorted((bond.first, bond.second))), round(bond.distance, 2)].append(bond)
    shells: dict[str, list[Shell]] = defaultdict(list)
    for (pair, distance), members in sorted(groups.items()):
        _, _, _, weights, icohp, icoop, icobi = zip(*members, strict=True)
        means = (_mean(values, weights) for values in (icohp, icoop, icobi))
        shells[pair].append(Shell(distance, sum(weights), *means))
    return dict(shells)


def _mean(values: Sequence[float | None], weights: Sequence[float]) -> float | None:
    terms = [value * weight for value, weight in zip(values, weights, strict=True) if value is not None]
    return round(sum(terms) / sum(weights), 5) + 0.0 if len(terms) == len(values) else None

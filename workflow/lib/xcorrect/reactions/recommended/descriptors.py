"""A molecule's descriptors: sums over its atoms and pairs of atoms, in blocks that each share one prior.

The blocks run from general to particular: all bonds alike, bonds of one kind of atom, of two kinds, of
one element. So a rare pair borrows from its relatives. Any change here needs a new `VERSION`.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np
from ase.data import covalent_radii
from scipy.special import expit, softmax

from xcorrect.reactions.molecule import Molecule
from xcorrect.reactions.recommended import elements
from xcorrect.reactions.recommended.domain import Domain

VERSION = 1
# Centres and widths of Gaussian shells: over the sum of covalent radii for bonds, else of contact radii.
BOND_SHELLS = ((0.8, 0.92, 1.04, 1.2, 1.4, 1.65), (0.1, 0.1, 0.1, 0.13, 0.16, 0.2))
CONTACT_SHELLS = ((0.55, 0.7, 0.85, 1.0, 1.2, 1.5), (0.1, 0.1, 0.11, 0.13, 0.17, 0.25))
CONTACT_HEIGHTS = (1, 0.6, 0.3, 0.12, 0.04, 0.01)  # errors fade with distance, and so does the prior
GEMINAL_SHELLS = ((0.5, 0.65, 0.8), 0.12)
COORDINATION_SHELLS = (range(7), 0.6)
OVERLAP_DECAYS = (3, 5, 8)
LONGEST_BOND, BOND_SOFTNESS = 1.35, 0.08


@dataclass(frozen=True)
class Block:
    """The sum over atoms of `left[i] ⊗ values[i]`, or over pairs of `left[i] ⊗ right[j] ⊗ values[i, j]`."""

    kind: str
    left: np.ndarray
    values: np.ndarray
    right: np.ndarray | None = None

    def vector(self) -> np.ndarray:
        if self.right is None:
            return (self.left.T @ self.values).ravel()
        sums = np.tensordot(self.left, self.right.T @ self.values, (0, 0))
        return sums[self._entries()].ravel() / 2

    def energies(self, coefficients: np.ndarray) -> np.ndarray:
        """`coefficients @ vector()`, shared out over the atoms, or over the ordered pairs."""
        if self.right is None:
            return ((self.left @ coefficients.reshape(self.left.shape[1], -1)) * self.values).sum(axis=1)
        table = np.zeros((self.left.shape[1], self.right.shape[1], self.values.shape[2]))
        table[self._entries()] = coefficients.reshape(-1, self.values.shape[2])
        return np.einsum("ia,jb,abs,ijs->ij", self.left, self.right, table, self.values, optimize=True) / 2

    def _entries(self) -> np.ndarray:
        assert self.right is not None
        return _mask(self.left.shape[1], self.right.shape[1], self.left is self.right)


@cache
def _mask(rows: int, columns: int, symmetric: bool) -> np.ndarray:
    return np.tri(rows, dtype=bool) if symmetric else np.ones((rows, columns), dtype=bool)


def _shells(values: np.ndarray, centres: object, widths: object) -> np.ndarray:
    exponents = ((values[..., None] - np.array(centres)) / np.array(widths)) ** 2 / 2
    return np.exp(-np.minimum(exponents, 50))


class _Graph:
    """Who is bonded to whom, in smooth measures, so that a transition state lies between its ends."""

    def __init__(self, molecule: Molecule) -> None:
        numbers = molecule.numbers
        offsets = molecule.positions[None] - molecule.positions[:, None]
        self.distance = np.linalg.norm(offsets, axis=2) + 1e3 * np.eye(len(numbers))
        self.direction = offsets / self.distance[..., None]
        covalent, contact = covalent_radii[numbers], elements.CONTACT_RADIUS[numbers]
        stretch = self.distance / np.add.outer(covalent, covalent)
        approach = self.distance / np.add.outer(contact, contact)
        self.bonded = expit(np.maximum((LONGEST_BOND - stretch) / BOND_SOFTNESS, -50))
        self.coordination = self.bonded.sum(axis=1)
        two_steps = self.bonded @ self.bonded
        self.apart = (1 - self.bonded) * np.exp(-2 * two_steps)
        geminal = 1 - self.bonded - self.apart
        vicinal = 1 - np.exp(-2 * two_steps @ self.bonded)
        self.bonds = _shells(stretch, *BOND_SHELLS) * np.exp(-2 * two_steps * (1 - self.bonded))[..., None]
        self.contacts = _shells(approach, *CONTACT_SHELLS) * CONTACT_HEIGHTS * self.apart[..., None]
        self.geminals = _shells(approach, *GEMINAL_SHELLS) * geminal[..., None]
        # Decays like these are how basis functions overlap, and so how they borrow from each other.
        decay = np.exp(np.clip((0.7 - approach[..., None]) * OVERLAP_DECAYS, -50, np.log(4)))
        self.overlaps = decay * (self.apart / (1 + (approach / 1.5) ** 8))[..., None]
        self.vicinals = self.overlaps * vicinal[..., None]

    def angles(self) -> np.ndarray:
        """For each atom, the sums of cos⁰ to cos³ over its bond angles, from moments of its bonds."""
        moment, sums = self.bonded[..., None], []
        for power in range(4):
            if power:
                moment = (moment[..., None] * self.direction[:, :, None]).reshape(*self.bonded.shape, -1)
            sums.append(np.square(moment.sum(axis=1)).sum(axis=1) - np.square(self.bonded).sum(axis=1))
        return np.transpose(sums) / 2


def blocks(molecule: Molecule, domain: Domain | None = None) -> Iterator[Block]:
    """With a domain, atoms of unseen elements drop out of every sum, and charge and spin are clipped."""
    numbers = molecule.numbers
    graph = _Graph(molecule)
    negativity, family = elements.ELECTRONEGATIVITY[numbers], elements.FAMILY[numbers]
    polarity = graph.bonded @ negativity - graph.coordination * negativity
    acidic = (numbers == 1) * np.clip(polarity / np.maximum(graph.coordination, 1) - 0.35, -1, 2)
    missing_bonds = np.clip(elements.USUAL_BONDS[numbers] - graph.coordination, -1, 2)
    known = np.isin(numbers, domain.elements if domain else numbers)[:, None] * 1.0
    kind = known * np.c_[np.eye(len(elements.FAMILIES))[family], numbers > 10]
    traits = np.c_[kind, known * np.c_[acidic, missing_bonds * (numbers > 2) * (family != 1)]]
    element = known * (numbers[:, None] == elements.NUMBERS[1:])
    partial = known * np.tanh(polarity / 2)[:, None]

    for name, values in (
        ("bonds", graph.bonds),
        ("contacts", graph.contacts),
        ("contacts", graph.overlaps),
        ("angles", graph.geminals),
        ("torsions", graph.vicinals),
    ):
        yield from (Block(name, a, values, b) for a, b in ((known, known), (traits, known), (traits, traits)))
    yield Block("bonds", element, graph.bonds, known)
    yield Block("contacts", element, graph.overlaps, known)
    gap = np.abs(np.subtract.outer(negativity, negativity))[..., None]
    yield Block("bonds", known, np.concatenate([gap * graph.bonds, gap**2 * graph.bonds], axis=2), known)
    yield Block("contacts", partial, np.dstack([graph.overlaps, graph.apart / graph.distance]), partial)
    coordination = _shells(graph.coordination, *COORDINATION_SHELLS)
    yield Block("coordination", kind, coordination)
    yield Block("coordination", element, coordination)
    yield Block("bond angles", traits, graph.angles())
    yield from _charge_blocks(molecule, domain, graph, known, kind)


def _charge_blocks(
    molecule: Molecule, domain: Domain | None, graph: _Graph, known: np.ndarray, kind: np.ndarray
) -> Iterator[Block]:
    """An ion's charge is put where it would sit: a negative one on exposed, electronegative atoms."""
    charge, unpaired, numbers = molecule.charge, molecule.multiplicity - 1, molecule.numbers
    if domain:
        charge = min(max(charge, domain.lowest_charge), domain.highest_charge)
        unpaired = min(unpaired, domain.highest_multiplicity - 1)
    affinity = -2 * np.sign(charge) * elements.ELECTRONEGATIVITY[numbers]
    share = softmax(affinity - 0.7 * (charge < 0) * graph.coordination)[:, None]
    signs = np.array([max(charge, 0), max(-charge, 0)])
    sizes = np.array([1, np.where(numbers > 1, 1, 0.25).sum() ** -0.5])
    yield Block("charge or spin", known, share * np.outer([*signs, signs[0] ** 2, unpaired], sizes).ravel())
    yield Block("charge or spin", kind, share * np.outer(signs, sizes).ravel())
    neighbours = np.c_[graph.overlaps.sum(axis=1), graph.bonds.sum(axis=1)]
    yield Block("charge or spin", known * signs, share * neighbours)


def describe(molecule: Molecule, domain: Domain | None = None) -> np.ndarray:
    return np.concatenate([block.vector() for block in blocks(molecule, domain)])


@cache
def block_sizes() -> tuple[int, ...]:
    return tuple(len(block.vector()) for block in blocks(Molecule.build(["H"], [[0, 0, 0]])))

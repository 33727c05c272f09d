"""A molecule: atoms, positions, charge and spin."""

import hashlib
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from ase.data import atomic_numbers, chemical_symbols, ground_state_magnetic_moments

from xcorrect.errors import InputError

MOST_ATOMS = 1000
HEAVIEST = 86  # the def2 bases end at radon
CLOSEST_ATOMS = 0.4  # Å; the shortest bond, in H2, is 0.74
# Diatomic molecules with a triplet ground state, their atoms in alphabetical order.
TRIPLETS = {
    "O O",
    "O S",
    "S S",
    "O Se",
    "Se Se",
    "H N",
    "H P",
    "F N",
    "Cl N",
    "B B",
    "Al Al",
    "C Si",
    "Si Si",
}


@dataclass(frozen=True, eq=False)
class Molecule:
    numbers: np.ndarray
    positions: np.ndarray  # Å
    charge: int
    multiplicity: int

    @classmethod
    def build(
        cls, symbols: Iterable[str], positions: object, charge: int = 0, multiplicity: int | None = None
    ) -> "Molecule":
        """A molecule that can exist. With no multiplicity, a neutral atom or one of TRIPLETS takes its
        ground state's, and anything else the lowest.
        """
        symbols = [symbol.capitalize() for symbol in symbols]
        if unknown := [symbol for symbol in symbols if not atomic_numbers.get(symbol)]:
            raise InputError(f"{unknown[0]!r} is not an element")
        if not 0 < len(symbols) <= MOST_ATOMS:
            raise InputError(f"there are {len(symbols)} atoms, and a molecule may have 1 to {MOST_ATOMS}")
        numbers = np.array([atomic_numbers[symbol] for symbol in symbols])
        if numbers.max() > HEAVIEST:
            raise InputError(f"{symbols[numbers.argmax()]} lies beyond radon, where the basis sets end")
        electrons = int(numbers.sum()) - charge
        if multiplicity is None:
            multiplicity = _usual_multiplicity(symbols, charge, electrons)
        molecule = cls(numbers, np.array(positions, dtype=float), charge, multiplicity)
        if not 0 <= multiplicity - 1 <= electrons or (electrons + multiplicity) % 2 == 0:
            raise InputError(
                f"charge {charge} and multiplicity {multiplicity} are impossible for {molecule.formula}, "
                f"which then has {electrons} electrons"
            )
        if not np.isfinite(molecule.positions).all():
            raise InputError("a coordinate is not a finite number")
        first, second, distances = molecule.pairs()
        if distances.size and distances.min() < CLOSEST_ATOMS:
            pair = distances.argmin()
            raise InputError(
                f"atoms {first[pair] + 1} and {second[pair] + 1} are {distances[pair]:.2f} Å apart"
            )
        return molecule

    @property
    def symbols(self) -> list[str]:
        return [chemical_symbols[number] for number in self.numbers]

    @cached_property
    def formula(self) -> str:
        return "".join(f"{s}{n if n > 1 else ''}" for s, n in sorted(Counter(self.symbols).items()))

    @cached_property
    def fingerprint(self) -> str:
        """Equal for equal input, whatever it is called. It keys the stored terms."""
        coordinates = np.rint(self.positions * 1e6).astype(int).tolist()
        text = f"{self.numbers.tolist()} {coordinates} {self.charge} {self.multiplicity}"
        return hashlib.sha256(text.encode()).hexdigest()[:16]

    def pairs(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Both indices and the distance of each pair of atoms."""
        first, second = np.triu_indices(len(self.numbers), 1)
        return first, second, np.linalg.norm(self.positions[first] - self.positions[second], axis=1)


def _usual_multiplicity(symbols: list[str], charge: int, electrons: int) -> int:
    if charge == 0 and len(symbols) == 1:
        return int(ground_state_magnetic_moments[electrons]) + 1
    return 3 if charge == 0 and " ".join(sorted(symbols)) in TRIPLETS else electrons % 2 + 1

"""The molecules that a model has seen the like of."""

from collections.abc import Iterable
from dataclasses import dataclass

from ase.data import chemical_symbols

from xcorrect.reactions.molecule import Molecule


@dataclass(frozen=True)
class Domain:
    elements: tuple[int, ...]
    lowest_charge: int
    highest_charge: int
    highest_multiplicity: int

    @classmethod
    def of(cls, molecules: Iterable[Molecule]) -> "Domain":
        molecules = list(molecules)
        charges = [0, *(molecule.charge for molecule in molecules)]
        elements = sorted({number for molecule in molecules for number in molecule.numbers.tolist()})
        return cls(tuple(elements), min(charges), max(charges), max(m.multiplicity for m in molecules))

    def departures(self, molecule: Molecule) -> list[str]:
        unseen = sorted(set(molecule.numbers.tolist()) - set(self.elements))
        found = [f"unseen element {chemical_symbols[number]}" for number in unseen]
        if not self.lowest_charge <= molecule.charge <= self.highest_charge:
            found.append(f"unseen charge {molecule.charge:+d}")
        if molecule.multiplicity > self.highest_multiplicity:
            found.append(f"unseen multiplicity {molecule.multiplicity}")
        return found

"""Reactions, and sets of them with their molecules."""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from ase.formula import Formula

from xcorrect.reactions.molecule import Molecule
from xcorrect.reactions.record import Record

BALANCE_TOLERANCE = 5e-3  # lets a third be typed as 0.3333


@dataclass(frozen=True)
class Reaction:
    name: str
    stoichiometry: tuple[tuple[str, float], ...]  # species and coefficient, negative for reactants
    reference: float = math.nan  # kcal/mol
    subset: str = ""
    superset: str = ""  # the class that gets its own linear model
    group: str = ""  # reactions of one group are held out together
    # Free particles among the products. They have no energy, but count in the balance.
    electrons: float = 0
    protons: float = 0

    @property
    def species(self) -> list[str]:
        return [species for species, _ in self.stoichiometry]


@dataclass
class ReactionSet:
    reactions: list[Reaction]
    molecules: dict[str, Molecule]
    finished: dict[str, Record] = field(default_factory=dict)  # species that came with their terms
    faults: dict[str, str] = field(default_factory=dict)  # why a species cannot be used

    def only(self, reactions: Iterable[Reaction]) -> "ReactionSet":
        reactions = list(reactions)
        used = {species: self.molecules[species] for reaction in reactions for species in reaction.species}
        return ReactionSet(reactions, used)

    def size(self, reaction: Reaction) -> int:
        """The number of atoms in a reaction's largest molecule."""
        return max(len(self.molecules[species].numbers) for species in reaction.species)

    def to_compute(self) -> dict[str, Molecule]:
        """By fingerprint, so each once: the molecules that have no terms and that a sound reaction needs."""
        needed = (
            name for reaction in self.reactions if not self.fault(reaction) for name in reaction.species
        )
        molecules = (
            self.molecules[name] for name in needed if name in self.molecules and name not in self.finished
        )
        return {molecule.fingerprint: molecule for molecule in molecules}

    def fault(self, reaction: Reaction) -> str | None:
        """Why a reaction has no energy, as far as can be told without computing."""
        if broken := [species for species in reaction.species if species in self.faults]:
            return f"{broken[0]}: {self.faults[broken[0]]}"
        excess: dict[str, float] = defaultdict(float, H=reaction.protons)
        charge = reaction.protons - reaction.electrons
        for species, coefficient in reaction.stoichiometry:
            known = self.finished.get(species) or self.molecules.get(species)
            if known is None or not known.formula:  # an output not yet read, or terms with no formula
                return None
            charge += coefficient * known.charge
            for symbol, count in Formula(known.formula).count().items():
                excess[symbol] += coefficient * count
        if unbalanced := [f"{n:+.4g} {s}" for s, n in sorted(excess.items()) if abs(n) > BALANCE_TOLERANCE]:
            return f"unbalanced: products minus reactants is {', '.join(unbalanced)}"
        if abs(charge) > BALANCE_TOLERANCE:
            return f"unbalanced: the charge changes by {charge:+.4g}; write a free electron as e-"
        return None

"""The `small` set's atomisation energies, which come from experiment, against W4-11's computed ones."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from xcorrect.reactions.molecule import Molecule
from xcorrect.reactions.reaction import Reaction, ReactionSet

SAME_SHAPE = 0.12  # Å; the two sets' geometries come from different methods


def compare_with_w4(small: ReactionSet, gmtkn55: ReactionSet) -> pd.DataFrame:
    computed = list(_atomisations(gmtkn55, "W4-11"))
    rows = [
        (ours.name, theirs.name, ours.reference, theirs.reference, ours.reference - theirs.reference)
        for ours, molecule in _atomisations(small, "G2")
        for theirs, other in computed
        if (molecule.formula, molecule.multiplicity) == (other.formula, other.multiplicity)
        and np.abs(_distances(molecule) - _distances(other)).max() < SAME_SHAPE
    ]
    return pd.DataFrame(rows, columns=["reaction", "w4_reaction", "experiment", "w4", "difference"])


def _distances(molecule: Molecule) -> np.ndarray:
    """In an order that does not depend on the atoms', but tells HCN from HNC."""
    first, second, distances = molecule.pairs()
    pairs = np.sort([molecule.numbers[first], molecule.numbers[second]], axis=0)
    return distances[np.lexsort([distances, *pairs])]


def _atomisations(reactions: ReactionSet, subset: str) -> Iterator[tuple[Reaction, Molecule]]:
    for reaction in reactions.reactions:
        if reaction.subset == subset:
            yield reaction, reactions.molecules[reaction.species[0]]

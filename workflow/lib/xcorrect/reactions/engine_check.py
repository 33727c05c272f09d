"""Our PySCF terms against the ORCA terms of the paper's authors, on the smallest GMTKN55 reactions."""

from collections.abc import Iterable
from itertools import groupby

import pandas as pd

from xcorrect.reactions.levels import STORED_LEVELS, TERMS, Level
from xcorrect.reactions.reaction import Reaction, ReactionSet
from xcorrect.reactions.record import Failure, Record
from xcorrect.reactions.table import tabulate

PER_SUBSET = 3
LARGEST = 12  # atoms


def check_set(gmtkn55: ReactionSet, level: Level) -> ReactionSet:
    """The smallest reactions of each subset, up to a size that falls as the level's cost rises."""
    most_atoms = LARGEST if level in STORED_LEVELS else 4
    if level.basis == "def2-QZVP":
        most_atoms = 2
    chosen = []
    for _, reactions in groupby(gmtkn55.reactions, key=lambda reaction: reaction.subset):
        small = [reaction for reaction in reactions if gmtkn55.size(reaction) <= most_atoms]
        chosen += sorted(small, key=gmtkn55.size)[:PER_SUBSET]
    if most_atoms == LARGEST:  # and the smallest with each element that is still missing
        covered = _elements(gmtkn55, chosen)
        for reaction in sorted(gmtkn55.reactions, key=gmtkn55.size):
            if gmtkn55.size(reaction) <= most_atoms and _elements(gmtkn55, [reaction]) - covered:
                chosen.append(reaction)
                covered |= _elements(gmtkn55, [reaction])
    return gmtkn55.only(chosen)


def _elements(gmtkn55: ReactionSet, reactions: Iterable[Reaction]) -> set[str]:
    return {symbol for molecule in gmtkn55.only(reactions).molecules.values() for symbol in molecule.symbols}


def compare_engines(
    gmtkn55: ReactionSet, records: Iterable[Record | Failure], level: Level, orca: pd.DataFrame
) -> pd.DataFrame:
    """A row for each reaction, in kcal/mol. `orca` is empty at a level that the authors did not publish."""
    chosen = check_set(gmtkn55, level)
    ours, left_out = tabulate(chosen, records, level)
    table = ours.merge(orca, "left", ["reaction", "functional", "basis"], suffixes=("", "_orca"))
    molecules = {r.name: [chosen.molecules[name] for name in r.species] for r in chosen.reactions}
    rows = [molecules[name] for name in table["reaction"]]
    comparison = table[["reaction", "functional", "basis", "reference"]].assign(
        pyscf=table["dft"],
        orca=table["dft_orca"],
        difference=table["dft"] - table["dft_orca"],
        **{f"{term}_difference": table[term] - table[f"{term}_orca"] for term in TERMS},
        open_shell=[any(m.multiplicity > 1 for m in row) for row in rows],
        anion=[any(m.charge < 0 for m in row) for row in rows],
        third_row=[any(((m.numbers > 10) & (m.numbers <= 18)).any() for m in row) for row in rows],
        core_potential=[any(m.numbers.max() > 36 for m in row) for row in rows],
    )
    return pd.concat([comparison, left_out])

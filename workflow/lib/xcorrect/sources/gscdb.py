"""The `metals` set: the smallest transition-metal reactions of four GSCDB138 subsets."""

from pathlib import Path

import pandas as pd

from xcorrect.reactions.levels import KCAL_PER_HARTREE
from xcorrect.reactions.reaction import Reaction, ReactionSet
from xcorrect.reactions.xyz import read_xyz

SUBSETS = ("MOR13", "TMB11", "MOBH28", "ROST61")
MOST_ATOMS = 33


def metals_set(folder: Path) -> ReactionSet:
    table = pd.read_excel(folder / "Info" / "DatasetEval.xlsx")
    reactions = []
    for row in table[table["Dataset"].isin(SUBSETS)].itertuples():
        words = row.Stoichiometry.split(",")
        stoichiometry = tuple(zip(words[1::2], map(float, words[::2]), strict=True))
        reference = row.Reference * KCAL_PER_HARTREE
        reactions.append(Reaction(row.Reaction, stoichiometry, reference, row.Dataset, "METAL", row.Dataset))
    names = {species for reaction in reactions for species in reaction.species}
    whole = ReactionSet(reactions, {name: read_xyz(folder / "xyz_files" / f"{name}.xyz") for name in names})
    return whole.only(reaction for reaction in reactions if whole.size(reaction) <= MOST_ATOMS)

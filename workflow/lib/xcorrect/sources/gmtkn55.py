"""GMTKN55: its 1505 reactions, their references and their molecules."""

import ast
import csv
from collections import Counter
from dataclasses import replace
from pathlib import Path

from xcorrect.reactions.molecule import Molecule
from xcorrect.reactions.reaction import Reaction, ReactionSet
from xcorrect.reactions.xyz import read_xyz

SUPERSETS = {
    "SMALL": "AL2X6 ALK8 ALKBDE10 BH76RC DC13 DIPCS10 FH51 G21EA G21IP G2RC HEAVYSB11 NBPRC PA26 RC21 SIE4x4 "
    "TAUT15 W4-11 YBDE18",
    "LARGE": "BSR36 C60ISO CDIE20 DARC ISO34 ISOL24 MB16-43 PArel RSE43",
    "BARRIER": "BH76 BHDIV10 BHPERI BHROT27 INV24 PX13 WCPT18",
    "INTER": "ADIM6 AHB21 CARBHB12 CHB6 HAL59 HEAVY28 IL16 PNICO23 RG18 S22 S66 WATER27",
    "INTRA": "ACONF Amino20x4 BUT14DIOL ICONF IDISP MCONF PCONF21 SCONF UPU23",
}


def gmtkn55_set(folder: Path) -> ReactionSet:
    superset_of = {subset: name for name, subsets in SUPERSETS.items() for subset in subsets.split()}
    reactions, seen = [], Counter[str]()
    for row in _rows(folder):
        subset = row["Subset"]
        seen[subset] += 1
        group = "BH76" if subset == "BH76RC" else subset  # they share their molecules
        species = [f"{group}/{name}" for name in ast.literal_eval(row["Reaction"])]
        stoichiometry = tuple(zip(species, ast.literal_eval(row["Stochiometry"]), strict=True))
        name, reference = f"{subset}_{seen[subset]}", float(row["ReferenceValue"])
        reactions.append(Reaction(name, stoichiometry, reference, subset, superset_of[subset], group))
    names = dict.fromkeys(species for reaction in reactions for species in reaction.species)
    molecules = {name: read_xyz(folder / name / "struc.xyz") for name in names}
    return ReactionSet([_with_free_particles(reaction, molecules) for reaction in reactions], molecules)


def _with_free_particles(reaction: Reaction, molecules: dict[str, Molecule]) -> Reaction:
    """The set leaves out bare protons and electrons, since they have no energy."""
    protons = -sum(n * molecules[name].symbols.count("H") for name, n in reaction.stoichiometry)
    charge = sum(n * molecules[name].charge for name, n in reaction.stoichiometry)
    return replace(reaction, protons=protons, electrons=charge + protons)


def pbeh3c_energies(folder: Path) -> list[float]:
    """The PBEh-3c results that come with the set, in the order of its reactions."""
    return [float(row["MethodValue"]) for row in _rows(folder)]


def _rows(folder: Path) -> list[dict[str, str]]:
    with (folder / "PBEh-3c_reactions.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))

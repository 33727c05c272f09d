"""The `small` set: G2 atomisations, DBH24 barriers and S22x5 dimers, from the data that ASE ships."""

from collections import Counter
from typing import Any

from ase.data import dbh24, g2, s22
from ase.symbols import string2symbols
from ase.units import kcal, mol

from xcorrect.reactions.molecule import Molecule
from xcorrect.reactions.reaction import Reaction, ReactionSet

# How far an atom's ground level lies below the mean of its term, in kcal/mol. DFT gives the mean.
SPIN_ORBIT = {"B": 0.03, "C": 0.085, "O": 0.223, "F": 0.385, "Al": 0.214, "Si": 0.428, "S": 0.56, "Cl": 0.841}
S22_DISTANCES = ("0.9", "1.0", "1.2", "1.5", "2.0")
WEAKEST_DIMER = 0.1  # kcal/mol; weaker ones are published to one digit


def small_set() -> ReactionSet:
    parts = (_atomisations(), _barriers(), _dimers())
    molecules = {name: molecule for part in parts for name, molecule in part.molecules.items()}
    return ReactionSet([], molecules).only(reaction for part in parts for reaction in part.reactions)


def _molecule(entry: dict[str, Any]) -> Molecule:
    unpaired = round(sum(entry["magmoms"] or []))
    symbols = string2symbols(entry["symbols"])
    return Molecule.build(symbols, entry["positions"], round(entry.get("charge", 0)), unpaired + 1)


def _atomisations() -> ReactionSet:
    """Experimental enthalpies of formation, turned into electronic atomisation energies."""
    molecules = {f"G2/{name}": _molecule(entry) for name, entry in g2.data.items()}
    reactions = []
    for name in g2.molecule_names:
        entry = g2.data[name]
        atoms = Counter(string2symbols(entry["symbols"]))
        energy = entry["ZPE"] + entry["thermal correction"] - entry["enthalpy"]
        for symbol, count in atoms.items():
            # An atom's enthalpy is at 0 K, and its thermal correction is its element's standard state's.
            atom = g2.data[symbol]
            energy += count * (atom["enthalpy"] - atom["thermal correction"] + SPIN_ORBIT.get(symbol, 0))
        stoichiometry = ((f"G2/{name}", -1), *((f"G2/{symbol}", count) for symbol, count in atoms.items()))
        reactions.append(Reaction(f"G2_{name}", stoichiometry, energy, "G2", "SMALL", f"G2_{name}"))
    return ReactionSet(reactions, molecules)


def _barriers() -> ReactionSet:
    reactions = []
    for entry in sorted(dbh24.dbh24_reaction_list.values(), key=lambda entry: entry["number"]):
        group, saddle = f"DBH24_{entry['number']}", entry["tst"]
        for direction, side, key in (("forward", "initial", "Vf"), ("reverse", "final", "Vb")):
            stoichiometry = (*((name, -1) for name in entry[side]), (saddle, 1))
            height = dbh24.data[saddle][key]
            reactions.append(
                Reaction(f"{group}_{direction}", stoichiometry, height, "DBH24", "BARRIER", group)
            )
    return ReactionSet(reactions, {name: _molecule(entry) for name, entry in dbh24.data.items()})


def _dimers() -> ReactionSet:
    """Dissociation energies, which are positive as in GMTKN55. The monomers are rigid along each curve."""
    reactions, molecules = [], {}
    for name in s22.s22:
        entry, group = s22.data[name], f"S22x5_{name}"
        symbols, split = string2symbols(entry["symbols"]), entry["dimer atoms"][0]
        for label, part in (("A", slice(split)), ("B", slice(split, None))):
            molecules[f"{group}_{label}"] = Molecule.build(symbols[part], entry["positions 1.0"][part])
        for distance, interaction in zip(S22_DISTANCES, entry["interaction energies s22x5"], strict=True):
            dimer, energy = f"{group}_{distance}", -interaction * mol / kcal
            if abs(energy) >= WEAKEST_DIMER:
                molecules[dimer] = Molecule.build(symbols, entry[f"positions {distance}"])
                stoichiometry = ((dimer, -1), (f"{group}_A", 1), (f"{group}_B", 1))
                reactions.append(Reaction(dimer, stoichiometry, energy, "S22x5", "INTER", group))
    return ReactionSet(reactions, molecules)

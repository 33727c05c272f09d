"""Corrected energies of a user's reactions, from the shipped models."""

from collections.abc import Callable, Mapping
from pathlib import Path

import pandas as pd

from xcorrect.paths import RESOURCES
from xcorrect.reactions.levels import DEFAULT_LEVEL, TERMS, Level
from xcorrect.reactions.molecule import Molecule
from xcorrect.reactions.reaction import Reaction, ReactionSet
from xcorrect.reactions.recommended.correction import Case, Correction
from xcorrect.reactions.record import Failure, Record
from xcorrect.reactions.table import tabulate
from xcorrect.reactions.user_set import UserSet

SHIPPED = RESOURCES / "reactions" / "models"
COLUMNS = [
    "reaction",
    "level",
    "dft",
    "predicted",
    "lower",
    "upper",
    "reference",
    "outside",
    "reasons",
    "failure",
]
REASONS = 3

Molecules = list[tuple[Molecule, float]]


def molecules_by_reaction(reactions: ReactionSet) -> dict[str, Molecules]:
    """Reactions whose species all have a geometry, which ready terms lack."""
    return {
        reaction.name: [(reactions.molecules[name], count) for name, count in reaction.stoichiometry]
        for reaction in reactions.reactions
        if all(name in reactions.molecules for name in reaction.species)
    }


def cases(rows: pd.DataFrame, molecules: Mapping[str, Molecules]) -> list[Case]:
    terms = rows[list(TERMS)].to_numpy(dtype=float)
    return [Case(row, molecules[name]) for row, name in zip(terms, rows["reaction"], strict=True)]


def predict_reactions(
    table: str | Path,
    folder: str | Path | None = None,
    level: str | None = None,
    models: str | Path = SHIPPED,
    progress: Callable[[str], object] = str,
) -> pd.DataFrame:
    """A row for each reaction, in kcal/mol. One that cannot be predicted has the cause under `failure`.

    With no `level`, a reaction has that of its ORCA outputs, and xyz files are computed at PBE/def2-SVP.
    """
    asked = Level.parse(level) if level else None
    reactions = UserSet(table, folder)
    reactions.read_outputs()
    by_level: dict[Level, list[Reaction]] = {}
    for reaction in reactions.reactions:
        stated = (reactions.finished[name].level for name in reaction.species if name in reactions.finished)
        by_level.setdefault(asked or next(stated, DEFAULT_LEVEL), []).append(reaction)
    rows: dict[str, dict[str, object]] = {}
    for each, members in by_level.items():
        subset = ReactionSet(members, reactions.molecules, reactions.finished, reactions.faults)
        rows |= _at_level(subset, each, Path(models), progress)
    return pd.DataFrame(
        [{"reaction": r.name, "reference": r.reference} | rows[r.name] for r in reactions.reactions],
        columns=COLUMNS,
    )


def _at_level(
    reactions: ReactionSet, level: Level, models: Path, progress: Callable[[str], object]
) -> dict[str, dict[str, object]]:
    files = {file.stem: file for file in sorted(models.glob("*.json"))}
    if level.slug not in files:
        offered = ", ".join(name.replace("_", "/") for name in files) or "none"
        cause = f"there is no model for {level}; the levels with one are {offered}"
        return {
            r.name: {"level": str(level), "failure": reactions.fault(r) or cause} for r in reactions.reactions
        }
    correction = Correction.read(files[level.slug])
    terms, left_out = tabulate(reactions, _computed(reactions, level, progress), level)
    rows = {row.reaction: {"failure": row.cause} for row in left_out.itertuples()}
    for row, case in zip(terms.itertuples(), cases(terms, molecules_by_reaction(reactions)), strict=True):
        largest = list(correction.contributions(case).items())[:REASONS]
        reasons = "; ".join(f"{name} {energy:+.2f}" for name, energy in largest if round(energy, 2))
        rows[row.reaction] = {"dft": row.dft, "reasons": reasons} | correction.estimate(case)._asdict()
    return {name: row | {"level": str(level)} for name, row in rows.items()}


def _computed(
    reactions: ReactionSet, level: Level, progress: Callable[[str], object]
) -> list[Record | Failure]:
    molecules, records = reactions.to_compute().values(), []
    for number, molecule in enumerate(molecules, 1):
        from xcorrect.engines.pyscf_batch import attempt  # optional, and slow to import

        progress(f"Computing {molecule.formula} at {level} ({number} of {len(molecules)})")
        records.append(attempt(molecule, level))
    return records

"""The table that the models learn from: each reaction's terms in kcal/mol, at one or more levels."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from xcorrect.errors import InputError
from xcorrect.reactions.consistency import inconsistencies
from xcorrect.reactions.levels import KCAL_PER_HARTREE, TERMS, Level
from xcorrect.reactions.reaction import Reaction, ReactionSet
from xcorrect.reactions.record import Failure, Record
from xcorrect.tables import read_csv, write_csv

LABELS = ["reaction", "subset", "superset", "group", "functional", "basis"]
COLUMNS = [*LABELS, "reference", "dft", *TERMS]
LEFT_OUT_COLUMNS = ["reaction", "functional", "basis", "cause"]
LISTED = 10


def labels(reaction: Reaction, level: Level) -> dict[str, Any]:
    values = (reaction.name, reaction.subset, reaction.superset, reaction.group, *level)
    return dict(zip(LABELS, values, strict=True)) | {"reference": reaction.reference}


def tabulate(
    reactions: ReactionSet, computed: Iterable[Record | Failure], level: Level
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The terms summed over each stoichiometry, and the reactions left out."""
    by_fingerprint = {record.fingerprint: record for record in computed}
    absent = Failure("", *level, "has not been computed")
    records = {name: by_fingerprint.get(m.fingerprint, absent) for name, m in reactions.molecules.items()}
    records |= reactions.finished
    rows, left_out = [], []
    for reaction in reactions.reactions:
        if cause := reactions.fault(reaction) or _unusable(reaction, records, level):
            left_out.append((reaction.name, *level, cause))
            continue
        energies = np.zeros(1 + len(TERMS))
        for species, coefficient in reaction.stoichiometry:
            record = records[species]
            assert isinstance(record, Record)
            energies += coefficient * np.array([record.total, *(record.terms[term] for term in TERMS)])
        values = dict(zip(("dft", *TERMS), energies * KCAL_PER_HARTREE, strict=True))
        rows.append(labels(reaction, level) | values)
    return pd.DataFrame(rows, columns=COLUMNS), pd.DataFrame(left_out, columns=LEFT_OUT_COLUMNS)


def write_tables(
    parts: Iterable[tuple[pd.DataFrame, pd.DataFrame]], terms_path: str, left_out_path: str
) -> str:
    """Join what `tabulate` gave, and leave out the rows that disagree with the other levels.

    Returns a sentence for the user on what was left out.
    """
    terms, left_out = (pd.concat(frames, ignore_index=True) for frames in zip(*parts, strict=True))
    causes = inconsistencies(terms)
    faulty = terms.loc[causes.index].assign(cause=causes)[LEFT_OUT_COLUMNS]
    terms, left_out = terms.drop(causes.index), pd.concat([left_out, faulty])
    listing = "".join(
        f"\n  {row.reaction} at {row.functional}/{row.basis}: {row.cause}"
        for row in left_out.head(LISTED).itertuples()
    )
    if terms.empty:
        raise InputError(f"No reaction can be used:{listing}")
    write_csv(terms, terms_path, "%.12g")
    write_csv(left_out, left_out_path)
    return f"Left out, as {left_out_path} lists in full:{listing}\n" if listing else ""


def read_rows(path: str | Path) -> pd.DataFrame:
    """Any of our tables of reactions. Labels stay text, and a reaction of no class has the superset ""."""
    return read_csv(path, [*LABELS, "linear_model", "favourite", "depth"]).fillna({"superset": ""})


def at_level(table: pd.DataFrame, level: Level) -> pd.DataFrame:
    return table[(table["functional"] == level.functional) & (table["basis"] == level.basis)]


def _unusable(reaction: Reaction, records: Mapping[str, Record | Failure], level: Level) -> str | None:
    programs = set()
    for species in reaction.species:
        record = records[species]
        if isinstance(record, Failure):
            return f"{species}: {record.reason}"
        if difference := record.departure_from(level):
            return f"{species}: {difference}"
        programs.update(record.engine.split()[:1])
    if len(programs) > 1:
        return f"mixes {' and '.join(sorted(programs))}, whose numerical errors do not cancel"
    return None

"""From the outcomes of a user's compounds to the table, the failures, and the reasons for empty cells."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import pandas as pd

from xcorrect.errors import InputError
from xcorrect.solids.consistency import cutoff_warning
from xcorrect.solids.inputs import Compound
from xcorrect.solids.record import Failure, Record
from xcorrect.solids.store import Outcome
from xcorrect.solids.table import formation_tables
from xcorrect.tables import reduced_formula


class UserTables(NamedTuple):
    table: pd.DataFrame
    failures: pd.DataFrame  # compound, formula, cause
    missing: pd.DataFrame  # compound, part, reason
    warning: str | None


def user_tables(
    compounds: Sequence[Compound],
    read: Iterable[Outcome],
    computed: Iterable[Outcome],
    spare_references: Iterable[Outcome],
    functional: str,
) -> UserTables:
    """`read` has the folders' outcomes by name, and `computed` the structures' by cell.

    `spare_references`, by element symbol, serve the elements that have no row of their own.
    """
    by_name, by_cell = {o.id: o for o in read}, {o.id: o for o in computed}
    outcomes = [_named(row, by_cell[row.cell] if row.cell else by_name[row.name]) for row in compounds]
    records = [outcome for outcome in outcomes if isinstance(outcome, Record)]
    elements = [record for record in records if len(record.counts) == 1]
    others = [o for o in outcomes if isinstance(o, Failure) or len(o.counts) > 1]
    others += [_energyless(record) for record in elements if record.energy is None]
    lacking = {e for record in records for e in record.counts} - {record.elements[0] for record in elements}
    spares = [spare for spare in spare_references if spare.id in lacking]
    formulas = {record.id: reduced_formula(record.counts) for record in records}
    experiment = pd.DataFrame(
        [(row.name, formulas[row.name], row.enthalpy) for row in compounds if row.name in formulas],
        columns=["compound", "formula", "dHf_expt"],
    ).astype({"dHf_expt": float})
    table, failures = formation_tables(others, [*elements, *spares], experiment)
    _require_functional(records, functional)
    tabulated = set(table["compound"])
    missing = [(r.id, *gap) for r in records if r.id in tabulated for gap in reasons(r.missing).items()]
    gaps = pd.DataFrame(missing, columns=["compound", "part", "reason"])
    return UserTables(table, failures, gaps, cutoff_warning(records))


def reasons(missing: Mapping[str, str]) -> dict[str, str]:
    """A record's gaps, with the parts that share a reason joined."""
    parts: dict[str, list[str]] = defaultdict(list)
    for part, reason in missing.items():
        parts[reason].append(part)
    return {", ".join(names): reason for reason, names in parts.items()}


def _named(row: Compound, outcome: Outcome) -> Outcome:
    if isinstance(outcome, Failure):
        return Failure(id=row.name, formula=outcome.formula or row.formula or "", cause=outcome.cause)
    if row.formula and row.formula != (found := reduced_formula(outcome.counts)):
        return Failure(id=row.name, formula=row.formula, cause=f"{row.path} holds {found}, not {row.formula}")
    return outcome.model_copy(update={"id": row.name})


def _energyless(element: Record) -> Failure:
    return Failure(
        id=element.id, formula=element.elements[0], cause=f"it has no energy: {element.missing['energy']}"
    )


def _require_functional(records: Iterable[Record], functional: str) -> None:
    for record in records:
        if record.settings and record.settings.functional.partition(" + ")[0].lower() != functional:
            raise InputError(
                f"{record.id} was computed with {record.settings.functional}, but solids.functionals in the "
                f"config asks for {functional}"
            )

"""From records to the table that the models learn from."""

import math
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import pandas as pd

from xcorrect.errors import InputError
from xcorrect.solids.consistency import require_comparable
from xcorrect.solids.feature_names import FEATURES
from xcorrect.solids.features import features
from xcorrect.solids.flags import experiment_flags, quality_flags
from xcorrect.solids.per_element import bond_cells, state_cells
from xcorrect.solids.record import Failure, Record
from xcorrect.solids.store import Outcome
from xcorrect.tables import reduced_formula

LEADING = ["compound", "formula", "dHf_dft", "dHf_expt"]
TRAILING = ["dHf_expt_uncertainty", "level", "atoms", "magnetic_order", "flag"]
MEASURED = ("dHf_expt", "dHf_expt_uncertainty")


class Tables(NamedTuple):
    table: pd.DataFrame
    failures: pd.DataFrame  # compound, formula, cause


def formation_tables(
    compounds: Iterable[Outcome], elements: Iterable[Outcome], experiment: pd.DataFrame
) -> Tables:
    """Every compound ends in one table or the other. An element's reference is its record of lowest energy.

    `experiment` has `compound`, `formula` and `dHf_expt` in eV/atom, and may have `dHf_expt_uncertainty`.
    """
    compounds, elements = list(compounds), list(elements)
    records = [outcome for outcome in compounds if isinstance(outcome, Record)]
    needed = {element for record in records for element in record.counts}
    phases = [phase for phase in elements if isinstance(phase, Record) and phase.elements[0] in needed]
    require_comparable(records + phases)
    references = lowest_phases(phases)
    failures = [outcome for outcome in elements + compounds if isinstance(outcome, Failure)]
    measured = experiment.dropna(subset="compound").set_index("compound").to_dict("index")
    by_formula = experiment.groupby("formula")["dHf_expt"].agg(list)
    rows = []
    for record in records:
        try:
            row = calculated_row(record, references)
        except InputError as error:
            failures.append(Failure(id=record.id, formula=reduced_formula(record.counts), cause=str(error)))
            continue
        known = {name: measured.get(record.id, {}).get(name, math.nan) for name in MEASURED}
        enthalpies = [value for name, value in row.items() if name.startswith("dHf_")]
        doubts = experiment_flags(known["dHf_expt"], by_formula.get(row["formula"], []), enthalpies)
        rows.append(row | known | {"flag": "; ".join(filter(None, [row["flag"], *doubts]))})
    table = pd.DataFrame(rows)
    columns = [*LEADING, *FEATURES, *TRAILING]
    return Tables(
        table.reindex(columns=columns + sorted(set(table.columns) - set(columns))),
        pd.DataFrame(
            [(f.id, f.formula, f.cause) for f in failures], columns=["compound", "formula", "cause"]
        ),
    )


def calculated_row(record: Record, references: Mapping[str, Record]) -> dict[str, Any]:
    """All of a compound's row that does not come from experiment."""
    if record.energy is None:
        raise InputError(f"it has no energy: {record.missing.get('energy', 'none was read')}")
    if lacking := sorted(record.counts.keys() - references.keys()):
        raise InputError(f"there is no elemental reference for {', '.join(lacking)}")
    return {
        "compound": record.id,
        "formula": reduced_formula(record.counts),
        "level": record.settings.level if record.settings else None,
        "atoms": len(record.elements),
        "magnetic_order": record.magnetism.order if record.magnetism else None,
        "flag": "; ".join(quality_flags(record)),
        **{f"dHf_{name}": enthalpy for name, enthalpy in formation_enthalpies(record, references).items()},
        **features(record),
        **state_cells(record),
        **bond_cells(record),
    }


def lowest_phases(phases: Iterable[Record]) -> dict[str, Record]:
    energies = [(phase.energy / len(phase.elements), phase) for phase in phases if phase.energy is not None]
    return {phase.elements[0]: phase for _, phase in sorted(energies, key=lambda pair: -pair[0])}


def formation_enthalpies(record: Record, references: Mapping[str, Record]) -> dict[str, float]:
    """In eV/atom: `dft`, and `<functional>_on_density` for each that all the records have."""
    amounts = [(1.0, _energies(record))]
    amounts += [(-n / len(record.elements), _energies(references[e])) for e, n in record.counts.items()]
    shared = [name for name in amounts[0][1] if all(name in energies for _, energies in amounts)]
    return {name: sum(amount * energies[name] for amount, energies in amounts) for name in shared}


def _energies(record: Record) -> dict[str, float]:
    others = {f"{name.lower()}_on_density": energy for name, energy in record.other_energies.items()}
    energies = {"dft": record.energy} | others
    return {name: energy / len(record.elements) for name, energy in energies.items() if energy is not None}

"""Corrected formation enthalpies of a user's structure files and finished calculations."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

import pandas as pd
from pymatgen.core import Structure

from xcorrect.engines.gpaw.datasets import datasets
from xcorrect.errors import CalculationError, InputError
from xcorrect.solids.consistency import cutoff_warning, require_comparable
from xcorrect.solids.folder_batches import folder_outcome
from xcorrect.solids.inputs import calculation_path
from xcorrect.solids.open_route import FUNCTIONALS, Method, attempt, compound_record
from xcorrect.solids.recommended import models as fitted
from xcorrect.solids.recommended.correction import Correction
from xcorrect.solids.recommended.description import PORTABLE
from xcorrect.solids.record import Failure, Record
from xcorrect.solids.references import OpenReferences, users_references
from xcorrect.solids.store import Outcome
from xcorrect.solids.structures import read_structure, standardised
from xcorrect.solids.table import calculated_row, lowest_phases

COLUMNS = ["path", *fitted.COLUMNS, "flag", "failure"]
Paths = str | Path | Iterable[str | Path]
Row = dict[str, object]


def predict_solids(
    paths: Paths,
    references: Paths = (),
    functional: str = "pbe",
    relaxed: bool = False,
    models: str | Path = fitted.SHIPPED,
    progress: Callable[[str], object] = str,
) -> pd.DataFrame:
    """A row for each compound, in eV/atom. One that cannot be predicted has the cause under `failure`.

    A structure file is computed with `functional`, after a relaxation unless it is `relaxed`. A folder is
    read, and referred to the elements among `references` and `paths`.
    """
    corrections = fitted.read_models(models)
    rows = calculated_rows(paths, references, Method(functional.lower(), not relaxed), corrections, progress)
    return corrected_table(list(rows), corrections)


def corrected_table(rows: Sequence[Row], corrections: Sequence[Correction]) -> pd.DataFrame:
    table = pd.DataFrame(rows)
    own = table.reindex(columns=["path", "flag", "failure"])
    return own.join(fitted.correct(table[own["failure"].isna()], corrections))[COLUMNS]


def calculated_rows(
    paths: Paths,
    references: Paths,
    method: Method,
    corrections: Sequence[Correction],
    progress: Callable[[str], object],
) -> Iterator[Row]:
    """Each compound's row of table.csv as soon as it is known, or its failure."""
    if method.functional not in FUNCTIONALS:
        raise InputError(f"the functional must be one of {', '.join(FUNCTIONALS)}, not {method.functional!r}")
    names = [str(path) for path in _listed(paths)]
    spares = list(users_references(_listed(references)))
    needs_analysis = any(
        set(model.inputs) - set(PORTABLE) and any(level.startswith("vasp") for level in model.levels)
        for model in corrections
    )
    read = {
        name: folder_outcome(str(folder), name, analyse="compounds" if needs_analysis else "none")
        for name in names
        if (folder := calculation_path(Path(name))).is_dir()
    }
    if any(not _is_element(outcome) for outcome in read.values()):
        names = [name for name in names if name not in read or not _is_element(read[name])]
    open_references = OpenReferences(method.functional, progress)
    for number, name in enumerate(names, start=1):
        try:
            if name in read:
                yield _folder_row(read[name], [*spares, *read.values()], spares) | {"path": name}
            else:
                structure = standardised(read_structure(name))
                progress(f"{'Relaxing' if method.relax else 'Computing'} {name} ({number} of {len(names)})")
                yield _structure_row(structure, method, open_references) | {"path": name}
        except (InputError, CalculationError) as error:
            yield {"path": name, "failure": str(error)}


def _folder_row(outcome: Outcome, others: Sequence[Outcome], references: Sequence[Outcome]) -> Row:
    record = _compound(outcome)
    elements = [
        o for o in others if isinstance(o, Record) and _is_element(o) and o.elements[0] in record.counts
    ]
    require_comparable([record, *elements])
    lowest = lowest_phases(elements)
    if record.energy is not None and (lacking := sorted(record.counts.keys() - lowest.keys())):
        unread = "".join(f"; {o.id} failed: {o.cause}" for o in references if isinstance(o, Failure))
        raise InputError(f"give your own calculations of {', '.join(lacking)} with --references{unread}")
    row = calculated_row(record, lowest)
    warnings = row["flag"], cutoff_warning([record, *lowest.values()])
    return row | {"flag": "; ".join(filter(None, warnings))}


def _structure_row(structure: Structure, method: Method, references: OpenReferences) -> Row:
    _require_compound(structure.symbol_set)
    elements = {element: references.of(element) for element in datasets(structure.symbol_set)}
    outcome = attempt(lambda: compound_record(structure, structure.formula, method), structure.formula)
    return calculated_row(_compound(outcome), elements)


def _compound(outcome: Outcome) -> Record:
    if isinstance(outcome, Failure):
        raise CalculationError(outcome.cause)
    _require_compound(list(outcome.counts))
    return outcome


def _require_compound(elements: Sequence[str]) -> None:
    if len(elements) == 1:
        raise InputError(f"it holds only {elements[0]}, and a formation enthalpy is a compound's")


def _is_element(outcome: Outcome) -> bool:
    return isinstance(outcome, Record) and len(outcome.counts) == 1


def _listed(paths: Paths) -> list[str | Path]:
    return [paths] if isinstance(paths, str | Path) else list(paths)

"""Molecules' terms as a CSV in hartree: what `xcorrect terms` prints, and what a set can take ready-made."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path, PurePosixPath

from ase.formula import Formula

from xcorrect.errors import InputError
from xcorrect.reactions.levels import TERMS, Level
from xcorrect.reactions.record import Record
from xcorrect.tables import at_row, csv_text, read_table

DESCRIPTION = (
    "formula",
    "charge",
    "multiplicity",
    "functional",
    "basis",
    "dispersion_model",
    "extras",
    "engine",
)
ROUNDING = 1e-4  # hartree; a spreadsheet may save fewer digits


def terms_csv_text(records: Iterable[tuple[str, Record]]) -> str:
    import pandas as pd

    rows = [{"path": path} | asdict(record) | dict(record.terms) for path, record in records]
    return csv_text(pd.DataFrame(rows, columns=["path", "total", *TERMS, "other", *DESCRIPTION]), "%.9f")


def read_terms_csv(path: str | Path, level: Level | None) -> dict[str, Record]:
    """Records by path and, where it is unambiguous, by the name that the file or its folder gives."""
    records = {}
    for row, cells in read_table(path, "reactions_terms").to_dict("index").items():
        with at_row(path, row):
            named = (cells["functional"], cells["basis"])
            if not all(named) and (level is None or any(named)):
                raise InputError("give both functional and basis, or neither and the set exactly one level")
            terms = {term: cells[term] for term in TERMS}
            other = cells["total"] - math.fsum(terms.values())
            if abs(other - cells["other"]) > ROUNDING:
                raise InputError(f"the terms miss the total by {other - cells['other']:.2g} hartree")
            try:
                Formula(cells["formula"] or "")
                records[cells["path"]] = Record(
                    "",
                    cells["formula"] or "",
                    cells["charge"],
                    cells["multiplicity"],
                    *(Level.spelled(*named) if all(named) or level is None else level),
                    engine=cells["engine"] or "",
                    total=cells["total"],
                    terms=terms,
                    other=other,
                    dispersion_model=cells["dispersion_model"],
                    extras=cells["extras"] or "",
                )
            except ValueError:
                raise InputError(f"{cells['formula']!r} is not a formula") from None
    short = {path: _short_name(path) for path in records}
    uses = Counter(short.values())
    return {name: records[path] for path, name in short.items() if uses[name] == 1} | records


def _short_name(path: str) -> str:
    file = PurePosixPath(path.replace("\\", "/").removesuffix(".gz"))
    if file.name in ("orca.out", "struc.xyz"):
        return file.parent.name
    return file.stem if file.suffix.lower() in (".out", ".xyz", ".log") else file.name

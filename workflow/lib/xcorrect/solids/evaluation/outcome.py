"""What a step of the analysis hands on, whether or not the table was large enough for it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

import pandas as pd

from xcorrect.files import write_atomically
from xcorrect.tables import write_csv


@dataclass(frozen=True)
class Outcome:
    """Tables by name, and a note in plain sentences. If a table is empty, the note says why."""

    tables: dict[str, pd.DataFrame]
    note: str

    @classmethod
    def of(cls, columns: Mapping[str, Sequence[str]], notes: Sequence[str], **rows: Any) -> Self:
        """A table that is not given keeps its header, so that the later steps still run."""
        tables = {name: pd.DataFrame(rows.get(name), columns=list(names)) for name, names in columns.items()}
        return cls(tables, " ".join(filter(None, notes)))

    def write(self, paths: Mapping[str, str], log: str) -> None:
        """`paths` has an entry for each table, and one for the note."""
        for name, table in self.tables.items():
            write_csv(table, paths[name])
        for path in (paths["note"], log):
            write_atomically(path, f"{self.note}\n")

"""The CSV files that we write: safe to open in a spreadsheet, and read back unchanged."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from xcorrect.files import write_atomically

if TYPE_CHECKING:
    import pandas as pd

# These hold text even where it looks like a number, as the formula NaN and the name 007 do.
TEXT_COLUMNS = ("compound", "formula", "reaction", "subset", "name", "id", "path", "cause")
_STARTS_A_FORMULA = re.compile(r"'*(\s*[=+\-@]|[\t\r])")


def escape(cell: Any) -> Any:
    """Text that a spreadsheet would evaluate gets a leading apostrophe."""
    return f"'{cell}" if isinstance(cell, str) and _STARTS_A_FORMULA.match(cell) else cell


def unescape(cell: Any) -> Any:
    return cell[1:] if isinstance(cell, str) and cell[:1] == "'" and _STARTS_A_FORMULA.match(cell) else cell


def csv_text(frame: "pd.DataFrame", float_format: str | None = None) -> str:
    """The columns without the index. A missing value is an empty cell."""
    safe = frame.copy()
    for column in frame.select_dtypes(exclude=["number", "bool"]):
        safe[column] = frame[column].map(escape)
    text: str = safe.rename(columns=escape).to_csv(
        index=False, lineterminator="\n", float_format=float_format
    )
    return text


def write_csv(frame: "pd.DataFrame", path: str | Path, float_format: str | None = None) -> None:
    write_atomically(path, csv_text(frame, float_format))


def read_csv(path: str | Path, text: Iterable[str] = ()) -> "pd.DataFrame":
    """What write_csv wrote. Only an empty cell is missing. `text` names further columns of text."""
    import pandas as pd

    frame = pd.read_csv(
        path,
        keep_default_na=False,
        na_values=[""],
        low_memory=False,  # else a column that is mostly empty gets mixed types
        dtype=dict.fromkeys((*TEXT_COLUMNS, *text), "str"),
    )
    for column in frame.select_dtypes(include="str"):
        frame[column] = frame[column].map(unescape).astype("str")
    return frame.rename(columns=unescape)

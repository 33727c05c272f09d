"""A table file as rows of cells, before any meaning is given to them."""

import csv
import io
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from xcorrect.errors import InputError

MAX_BYTES = 64 * 2**20
MAX_ROWS = 200_000
MAX_COLUMNS = 1000
SEPARATORS = (",", ";", "\t", "|")

Row = tuple[int, list[Any]]  # its number as an editor or spreadsheet shows it, and its cells


class Grid(NamedTuple):
    """One way to read the file: a sheet of a workbook, or a text split at one separator."""

    rows: Iterator[Row]  # those that hold anything
    separator: str | None = None
    sheet: str | None = None


def grids(path: Path) -> list[Grid]:
    suffix = path.suffix.lower()
    if suffix in (".xls", ".ods", ".numbers"):
        raise InputError(f"{path}: {suffix} files are not read; save the table as xlsx or CSV")
    try:
        _require_small(path, path.stat().st_size)
        if suffix in (".xlsx", ".xlsm"):
            return _sheets(path)
        text = path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise InputError(f"{path}: {error.strerror or error}") from None
    except UnicodeDecodeError as error:
        row = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}, row {row}: not UTF-8 text; save it as 'CSV UTF-8' or xlsx") from None
    return [Grid(_filled(path, _split(path, text, mark)), separator=mark) for mark in SEPARATORS]


def _require_small(path: Path, size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(f"{path}: {size / 2**20:.0f} MB is over the limit of {MAX_BYTES // 2**20} MB")


def _split(path: Path, text: str, separator: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    number = 1
    try:
        for cells in reader:
            # A quote left open takes the rows after it into one cell.
            if any(cell.count(separator) > 1 and "\n" in cell for cell in cells) and text.count('"') % 2:
                raise csv.Error("a quotation mark is never closed")
            yield number, cells
            number = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{path}, row {number}: {error}") from None


def _sheets(path: Path) -> list[Grid]:
    import openpyxl

    try:
        with zipfile.ZipFile(path) as archive, warnings.catch_warnings(action="ignore"):
            _require_small(path, sum(member.file_size for member in archive.infolist()))
            saved, typed = (
                openpyxl.load_workbook(io.BytesIO(path.read_bytes()), read_only=True, data_only=results)
                for results in (True, False)
            )
    except (zipfile.BadZipFile, KeyError, ValueError, SyntaxError) as error:
        raise InputError(f"{path}: not a readable xlsx workbook ({error})") from None
    return [
        Grid(_filled(path, _sheet_rows(path, sheet, typed[sheet.title])), sheet=sheet.title)
        for sheet in saved.worksheets
        if sheet.sheet_state == "visible"
    ]


def _sheet_rows(path: Path, saved: Any, typed: Any) -> Iterator[Row]:
    saved.reset_dimensions()  # some programs state a wrong size, which would cut the table
    typed.reset_dimensions()
    for number, (cells, sources) in enumerate(zip(saved.iter_rows(), typed.iter_rows(), strict=True), 1):
        for cell, source in zip(cells, sources, strict=True):
            if source.data_type == "f" and cell.value is None and cell.data_type != "str":
                raise InputError(
                    f"{path}, row {number}: the formula in {source.coordinate} has no saved result; "
                    "open the workbook in a spreadsheet program and save it"
                )
        yield number, [cell.value for cell in cells]


def _filled(path: Path, rows: Iterable[Row]) -> Iterator[Row]:
    count = 0
    for number, raw in rows:
        cells = [_trimmed(cell) for cell in islice(raw, MAX_COLUMNS)]
        if any(cell != "" for cell in cells):
            count += 1
            if count > MAX_ROWS or any(_trimmed(cell) != "" for cell in raw[MAX_COLUMNS:]):
                raise InputError(f"{path}: over the limit of {MAX_ROWS:,} rows or {MAX_COLUMNS:,} columns")
            yield number, cells


def _trimmed(cell: Any) -> Any:
    if isinstance(cell, str):
        return cell.replace("\u200b", "").replace("\ufeff", "").replace("\xa0", " ").strip()
    return "" if cell is None else cell

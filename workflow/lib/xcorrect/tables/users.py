"""Users' tables, as people save them, checked against a schema of one row.

Beyond JSON Schema, a column may have `x-aliases` (other headers for it), `x-unique: true`, and
`x-unit: true`, which adds a column `<name>_unit` with the unit stated in the cell, the header or the
column `unit`.
"""

import difflib
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import jsonschema

from xcorrect.config import load_schema
from xcorrect.errors import InputError
from xcorrect.tables.grids import Grid, Row, grids
from xcorrect.tables.numbers import NO_VALUE, decimal_marks, parse_number, split_unit
from xcorrect.tables.own import unescape
from xcorrect.tables.units import unit_key

if TYPE_CHECKING:
    import pandas as pd

HEADER_WITHIN = 50  # rows
TRUTH = {"true": True, "yes": True, "y": True, "1": True, "false": False, "no": False, "n": False, "0": False}

Schema = Mapping[str, Any]


class Column(NamedTuple):
    name: str
    unit: str = ""


@contextmanager
def at_row(path: str | Path, row: int) -> Iterator[None]:
    """Puts the file and row before the message of an InputError."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{path}, row {row}: {error}") from None


def read_table(path: str | Path, schema_name: str) -> "pd.DataFrame":
    """A CSV, TSV or xlsx file with all the schema's columns, indexed by row number in the file.

    An empty cell gives the column's default, or else NaN for a number and None for anything else.
    """
    import pandas as pd

    path, schema = Path(path), load_schema(schema_name)
    properties = schema["properties"]
    grid, (header_row, header) = _locate(path, schema)
    with at_row(path, header_row):
        columns = _columns(header, schema)
    rows = [(number, cells) for number, cells in grid.rows if cells != header and not _is_comment(cells)]
    if not rows:
        raise InputError(f"{path}: there are no rows below the header")

    numeric = [n for n, column in columns.items() if _is_number(properties[column.name])]
    texts = (cell for _, cells in rows for n in numeric for cell in cells[n : n + 1] if isinstance(cell, str))
    marks = decimal_marks(texts, grid.separator)
    validator = jsonschema.Draft202012Validator(schema)
    first_seen: dict[tuple[str, Any], int] = {}
    records = []
    for number, cells in rows:
        with at_row(path, number):
            values, units = _values(cells, columns, schema, marks)
            if error := jsonschema.exceptions.best_match(validator.iter_errors(values)):
                raise InputError(_describe(error))
            for name, value in values.items():
                if (
                    properties[name].get("x-unique")
                    and first_seen.setdefault((name, value), number) != number
                ):
                    raise InputError(f"the {name} {value!r} is already in row {first_seen[name, value]}")
        records.append(values | units)

    index = pd.Index([number for number, _ in rows], name="row")
    names = [*properties, *(f"{name}_unit" for name, part in properties.items() if part.get("x-unit"))]
    frame = pd.DataFrame([[row.get(name) for name in names] for row in records], index, names, dtype=object)
    for name, part in properties.items():
        if _is_number(part):
            whole = "integer" in _types(part) and frame[name].notna().all()
            frame[name] = frame[name].astype(int if whole else float)
    return frame


def _types(part: Schema) -> list[str]:
    stated = part.get("type", "string")
    return [stated] if isinstance(stated, str) else stated


def _is_number(part: Schema) -> bool:
    return "number" in _types(part) or "integer" in _types(part)


def _is_comment(cells: list[Any]) -> bool:
    first = str(cells[0])
    return first.startswith("# ") or (first.startswith("#") and not any(cells[1:]))


def _key(header: Any) -> str:
    return re.sub(r"[\s_-]+", "", str(header).lstrip("#").casefold())


def _headers(schema: Schema) -> dict[str, str]:
    properties = schema["properties"].items()
    return {_key(header): name for name, part in properties for header in (name, *part.get("x-aliases", ()))}


def _column(header: Any, known: Mapping[str, str]) -> Column | None:
    if _key(header) in known:
        return Column(known[_key(header)])
    found = re.fullmatch(r"([^(\[/]+)(?:\((.+)\)|\[(.+)\]|/(.+))", str(header), re.DOTALL)
    if found and _key(found[1]) in known:
        return Column(known[_key(found[1])], (found[2] or found[3] or found[4]).strip())
    return None


def _locate(path: Path, schema: Schema) -> tuple[Grid, Row]:
    """The header is the row that names most columns, on any sheet and with any separator."""
    known = _headers(schema)
    candidates = []
    for grid in grids(path):
        if top := list(islice(grid.rows, HEADER_WITHIN)):
            named = [{column.name for cell in cells if (column := _column(cell, known))} for _, cells in top]
            scores = [len(names) for names in named]
            best = scores.index(max(scores))
            complete = bool(named[best]) and named[best] >= set(schema.get("required", ()))
            below = grid._replace(rows=chain(top[best + 1 :], grid.rows))
            candidates.append((complete, scores[best], below, top[best]))
    if not candidates:
        raise InputError(f"{path}: the table is empty")
    sheets = [repr(grid.sheet) for complete, _, grid, _ in candidates if complete and grid.sheet]
    if len(sheets) > 1:
        raise InputError(f"{path}: the sheets {' and '.join(sheets)} each hold such a table; keep one")
    _, score, grid, header = max(candidates, key=lambda candidate: candidate[:2])
    if score == 0:
        raise InputError(
            f"{path}: no header in the first {HEADER_WITHIN} rows; separate the columns by commas, "
            f"semicolons or tabs, and name them from: {', '.join(schema['properties'])}"
        )
    return grid, header


def _columns(header: list[Any], schema: Schema) -> dict[int, Column]:
    known, properties = _headers(schema), schema["properties"]
    columns: dict[int, Column] = {}
    for position, cell in enumerate(header):
        if cell == "":
            continue
        column = _column(cell, known)
        if column is None:
            close = difflib.get_close_matches(_key(cell), known, n=1)
            hint = (
                f"did you mean {known[close[0]]!r}?" if close else f"the columns are {', '.join(properties)}"
            )
            raise InputError(f"unknown column {cell!r}; {hint}")
        if column.unit and not properties[column.name].get("x-unit"):
            raise InputError(f"the column {cell!r} takes no unit or remark; name it {column.name!r}")
        if any(column.name == other.name for other in columns.values()):
            raise InputError(f"two columns mean {column.name!r}")
        columns[position] = column
    present = {column.name for column in columns.values()}
    for name in schema.get("required", ()):
        if name not in present and "default" not in properties[name]:
            raise InputError(f"the column {name!r} is missing")
    return columns


def _values(
    cells: list[Any], columns: Mapping[int, Column], schema: Schema, marks: set[str]
) -> tuple[dict[str, Any], dict[str, str | None]]:
    properties = schema["properties"]
    values = {name: part["default"] for name, part in properties.items() if part.get("default") is not None}
    units: dict[str, str] = {}
    for position, cell in enumerate(cells):
        if cell == "":
            continue
        if position not in columns:
            raise InputError(
                f"{cell!r} is in column {position + 1}, which has no header; "
                "a cell that holds the separator, as a decimal comma may, needs quotation marks"
            )
        name, header_unit = columns[position]
        part, unit = properties[name], ""
        if isinstance(cell, str) and _is_number(part):
            if cell.casefold() in NO_VALUE:
                continue
            cell, unit = split_unit(cell) if part.get("x-unit") else (cell, "")
        try:
            values[name] = _typed(cell, part, marks)
        except InputError as error:
            raise InputError(f"{name}: {error}") from None
        if part.get("x-unit"):
            _require_one_unit(name, unit, header_unit)
            units[name] = unit or header_unit
    # The column `unit` serves the values that state none. Where all do, it must not contradict them.
    shared = values.get("unit", "")
    if shared and all(units.values()) and unit_key(shared) not in map(unit_key, units.values()):
        for name, unit in units.items():
            _require_one_unit(name, unit, shared)
    return values, {f"{name}_unit": unit or shared or None for name, unit in units.items()}


def _require_one_unit(name: str, one: str, other: str) -> None:
    if one and other and unit_key(one) != unit_key(other):
        raise InputError(f"{name} is stated to be in both {one} and {other}")


def _typed(cell: Any, part: Schema, marks: set[str]) -> Any:
    if not isinstance(cell, str | int | float):
        raise InputError(
            f"the spreadsheet holds the date or time {cell}; format the cell as text and retype it"
        )
    if "boolean" in _types(part):
        return TRUTH.get(str(cell).casefold(), cell)
    if _is_number(part):
        number = parse_number(cell, marks) if isinstance(cell, str) else cell
        return int(number) if "integer" in _types(part) and number == int(number) else number
    text = unescape(str(cell))
    return next(
        (choice for choice in part.get("enum", ()) if str(choice).casefold() == text.casefold()), text
    )


def _describe(error: Any) -> str:
    if error.validator == "required":
        return f"{next(name for name in error.validator_value if name not in error.instance)} is empty"
    return ": ".join([*map(str, error.absolute_path), error.message[:300]])

"""Numbers in text cells, with a decimal point or a decimal comma."""

import math
import re
from collections.abc import Iterable

from xcorrect.errors import InputError

NO_VALUE = {"", "-", "–", "—", "na", "n/a", "n.a.", "#n/a", "nan", "none", "null"}

_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}(?P<mark>[.,' ])\d{3}(?:(?P=mark)\d{3})*(?P<decimals>[.,]\d+)?")
_PLAIN = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d+)?")
_THOUSANDS_OR_DECIMALS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
_ASCII = str.maketrans("−–’\u202f\u2009", "--'  ")


def split_unit(text: str) -> tuple[str, str]:
    """A cell such as "-411.2 kJ/mol" as its number and its unit."""
    found = re.fullmatch(r"([^A-Za-z]*\d(?:[eE][+-]?\d+)?) *([A-Za-z]{2}.*)", text)
    return (found[1], found[2]) if found else (text, "")


def decimal_marks(cells: Iterable[str], separator: str | None) -> set[str]:
    """The decimal marks that a table's numbers prove it to use, or else the one its separator implies."""
    marks = set()
    for cell in cells:
        text = _ungrouped(split_unit(cell)[0].translate(_ASCII))
        if _PLAIN.fullmatch(text) and not _THOUSANDS_OR_DECIMALS.fullmatch(text):
            marks |= set(text) & {".", ","}
    return marks or ({".", ","} if separator == ";" else {"."})


def _ungrouped(text: str) -> str:
    found = _GROUPED.fullmatch(text)
    if not found or _THOUSANDS_OR_DECIMALS.fullmatch(text) or (found["decimals"] or "x")[0] == found["mark"]:
        return text
    return text.replace(found["mark"], "")


def parse_number(cell: str, marks: set[str]) -> float:
    text = cell.translate(_ASCII)
    if _THOUSANDS_OR_DECIMALS.fullmatch(text) and text[-4] not in marks:
        raise InputError(
            f"{cell!r} may be {text[:-4]}{text[-3:]} or {text[:-4]}.{text[-3:]}0; write the one that you mean"
        )
    text = _ungrouped(text)
    if not _PLAIN.fullmatch(text) or not math.isfinite(value := float(text.replace(",", "."))):
        raise InputError(f"{cell!r} is not a number")
    return value

"""What the page is made of."""

import base64
from pathlib import Path
from typing import Any, NamedTuple

import jinja2
import pandas as pd

from xcorrect.paths import PROJECT
from xcorrect.tables import read_csv

TEMPLATES = PROJECT / "workflow" / "report"
SHORT_TEXT = 24  # characters; a column of such text does not wrap


class Picture(NamedTuple):
    title: str
    caption: str
    data: str  # a PNG, in base 64; empty if the figure shows no numbers


class Table(NamedTuple):
    title: str
    caption: str
    header: list[str]
    styles: list[str]  # of each column: number, short or long
    rows: list[list[str]]


class Section(NamedTuple):
    title: str
    tables: list[Table]
    pictures: tuple[Picture, ...] = ()


def caption(name: str, **wildcards: str) -> str:
    """The text that Snakemake's own report shows too, such as that of "solids/parity"."""
    text = (TEMPLATES / f"{name}.rst").read_text(encoding="utf-8")
    return " ".join(jinja2.Template(text).render(snakemake={"wildcards": wildcards}).split())


def picture(title: str, text: str, path: Path) -> Picture:
    drawn = not read_csv(path.with_suffix(".csv")).empty
    return Picture(title, text, base64.b64encode(path.read_bytes()).decode() if drawn else "")


def table(
    title: str, text: str, frame: pd.DataFrame, columns: dict[str, str], digits: int = 0
) -> list[Table]:
    """`columns` gives the headings. Empty columns are left out, and so is a table with no rows."""
    shown = frame.reindex(columns=list(columns)).replace("", None).dropna(axis=1, how="all")
    if shown.empty:
        return []

    def cell(value: Any) -> str:
        return "" if pd.isna(value) else f"{value:z.{digits}f}" if isinstance(value, float) else str(value)

    def style(column: pd.Series) -> str:
        if pd.api.types.is_numeric_dtype(column):
            return "number"
        return "short" if column.map(cell).str.len().max() <= SHORT_TEXT else "long"

    rows = [[cell(value) for value in row] for row in shown.itertuples(index=False)]
    return [
        Table(title, text, [columns[name] for name in shown], [style(shown[name]) for name in shown], rows)
    ]


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def listing(words: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))

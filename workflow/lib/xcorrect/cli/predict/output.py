"""Printing predictions: text on a terminal, and CSV in a pipe."""

import shutil
import sys
import textwrap
from collections.abc import Sequence

import pandas as pd

from xcorrect.cli.words import note
from xcorrect.tables import csv_text


def show(table: pd.DataFrame, unit: str, digits: int, sentences: Sequence[str]) -> int:
    """Gives the exit status. The first column names the row, and `sentences` are too long for a column."""
    name, failed = table.columns[0], table["failure"].notna()
    if not sys.stdout.isatty():
        sys.stdout.write(csv_text(table, "%.6f"))
    elif not failed.all():
        print(f"Energies in {unit}; lower and upper bound a 90% interval.\n")
        print(_readable(table[~failed].drop(columns="failure"), digits, sentences))
    for label, cause in table.loc[failed, [name, "failure"]].itertuples(index=False):
        note(f"xcorrect: {label}: {cause}")
    return int(failed.any())


def _readable(table: pd.DataFrame, digits: int, sentences: Sequence[str]) -> str:
    table = table.replace("", None)
    short = table.drop(columns=list(sentences)).dropna(axis=1, how="all")
    with pd.option_context("display.max_colwidth", None):
        text = short.to_string(index=False, float_format=f"%.{digits}f", na_rep="")
    lines, width = [text], shutil.get_terminal_size().columns
    for _, row in table.iterrows():
        if said := [f"{column}: {value}" for column, value in row[list(sentences)].dropna().items()]:
            lines += ["", str(row.iloc[0])]
            lines += [
                textwrap.fill(line, width, initial_indent="  ", subsequent_indent="    ") for line in said
            ]
    return "\n".join(lines)

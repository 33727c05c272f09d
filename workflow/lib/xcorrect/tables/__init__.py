"""Users' tables and our own. pandas and pymatgen are imported on use, as the Snakefile imports this."""

from xcorrect.tables.formulas import parse_formula, reduced_formula
from xcorrect.tables.ids import SAFE_ID, safe_id
from xcorrect.tables.own import csv_text, read_csv, write_csv
from xcorrect.tables.units import ev_per_atom
from xcorrect.tables.users import at_row, read_table

__all__ = [
    "SAFE_ID",
    "at_row",
    "csv_text",
    "ev_per_atom",
    "parse_formula",
    "read_csv",
    "read_table",
    "reduced_formula",
    "safe_id",
    "write_csv",
]

import csv
import datetime

import openpyxl
import pandas as pd
import pytest

from xcorrect.errors import InputError
from xcorrect.tables import grids, read_table

CLEAN = """\
name,path,formula,dHf_expt,unit
rock salt,a.cif,NaCl,-411.12,kJ/mol
NaN,b.cif,NaN,0.125,eV/atom
007,c.cif,K3[Fe(CN)6],-1.852,eV/atom
sodium,d.cif,Na,,
"""
SEMICOLONS = CLEAN.replace(",", ";").replace(".1", ",1").replace(".8", ",8")


def read(tmp_path, text, name="mine.csv"):
    (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return read_table(tmp_path / name, "compounds")


def workbook(path, *sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def test_clean_table(tmp_path):
    table = read(tmp_path, CLEAN)
    assert table.index.tolist() == [2, 3, 4, 5]
    assert table.name.tolist() == ["rock salt", "NaN", "007", "sodium"]
    assert table.formula[3] == "NaN"
    assert table.dHf_expt.tolist()[:3] == [-411.12, 0.125, -1.852]
    assert table.dHf_expt_unit.tolist() == ["kJ/mol", "eV/atom", "eV/atom", None]
    assert table.note.tolist() == [None] * 4


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.rstrip(),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , "),
        CLEAN.replace("\n", "\n\n,,,,\n"),
        CLEAN.replace("\n", ",,\n"),
        CLEAN.replace("name,path,formula,dHf_expt", " NAME,Structure ,FORMULA,dhf  expt"),
        CLEAN.replace("-", "−"),
        CLEAN.replace("Na,,", "Na,n/a"),
        CLEAN.replace("-411.12", '"-411,12"'),
        "Enthalpies, by name\n\n" + CLEAN + "# checked, twice\n",
        SEMICOLONS,
        "sep=;\nOur table;;;\n" + SEMICOLONS,
    ],
)
def test_saved_another_way_gives_the_same(tmp_path, text):
    found, clean = read(tmp_path, text), read(tmp_path, CLEAN)
    pd.testing.assert_frame_equal(found.reset_index(drop=True), clean.reset_index(drop=True))


def test_workbook_gives_the_same(tmp_path):
    rows = [
        [*row[:3], float(row[3]) if "." in row[3] else row[3], row[4]]
        for row in csv.reader(CLEAN.splitlines())
    ]
    found = read_table(workbook(tmp_path / "a.xlsx", [["Read me"]], [["Title"], [], *rows]), "compounds")
    assert found.index.tolist() == [4, 5, 6, 7]
    pd.testing.assert_frame_equal(found.reset_index(drop=True), read(tmp_path, CLEAN).reset_index(drop=True))


@pytest.mark.parametrize(
    ("header", "cell"),
    [
        ("dHf_expt (kJ/mol)", "-1675.7"),
        ("Enthalpy [kJ/mol]", '"-1,675.7"'),
        ("dHf / kJ/mol", '"-1.675,7"'),
        ("dHf", "-1 675.7 kJ/mol"),
        ("dHf", "-1.6757E+03kJ/mol"),
    ],
)
def test_unit_in_header_or_cell(tmp_path, header, cell):
    row = read(tmp_path, f"name,path,{header}\nAl2O3,a.cif,{cell}\n").iloc[0]
    assert (row.dHf_expt, row.dHf_expt_unit) == (-1675.7, "kJ/mol")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace("formula", "formla"), "row 1: unknown column 'formla'; did you mean 'formula'"),
        (CLEAN.replace("path", "note"), "row 1: the column 'path' is missing"),
        (CLEAN.replace("formula", "Compound"), "row 1: two columns mean 'name'"),
        (CLEAN.replace("b.cif", ""), "row 3: path is empty"),
        (CLEAN.replace("007", "rock salt"), "row 4: the name 'rock salt' is already in row 2"),
        (CLEAN.replace("0.125", "0.1 ± 0.2"), "row 3: dHf_expt: '0.1 ± 0.2' is not a number"),
        (CLEAN.replace("0.125", "1e999"), "row 3: .* not a number"),
        (CLEAN.replace("0.125", "0,125"), "row 3: 'eV/atom' is in column 6, which has no header"),
        (CLEAN.replace("-1.852", '"-1,852"'), "row 4: .* may be -1852 or -1.8520"),
        (SEMICOLONS.replace("-1,852", "-1.852"), "row 4: .* may be -1852 or -1.8520"),
        (CLEAN.replace("dHf_expt", "dHf_expt (eV/atom)"), "row 2: .* both eV/atom and kJ/mol"),
        (CLEAN.replace("b.cif", '"b.cif'), "row 3: a quotation mark is never closed"),
        (CLEAN.replace("007", "é").encode("cp1252"), "row 4: not UTF-8"),
        (CLEAN.partition("\n")[2], "no header"),
        (CLEAN.partition("\n")[0], "no rows"),
        ("", "empty"),
    ],
)
def test_refusal_names_file_row_and_cause(tmp_path, text, message):
    with pytest.raises(InputError, match=f"mine.csv.*{message}"):
        read(tmp_path, text)


@pytest.mark.parametrize(
    ("sheets", "message"),
    [
        ([[["name", "path"], ["a", "b"]]] * 2, "each hold such a table"),
        ([[["name", "path", "dHf"], ["a", "b", "=1+1"]]], "row 2: the formula in C2 has no saved result"),
        ([[["name", "path"], [datetime.date(2020, 3, 1), "b"]]], "row 2: name: .* date"),
    ],
)
def test_workbook_refusals(tmp_path, sheets, message):
    with pytest.raises(InputError, match=message):
        read_table(workbook(tmp_path / "a.xlsx", *sheets), "compounds")


def test_files_that_are_no_tables(tmp_path):
    with pytest.raises(InputError, match="No such file"):
        read_table(tmp_path / "absent.csv", "compounds")
    with pytest.raises(InputError, match="not a readable xlsx"):
        read(tmp_path, CLEAN, "renamed.xlsx")
    with pytest.raises(InputError, match="save the table as xlsx or CSV"):
        read(tmp_path, CLEAN, "old.xls")


def test_size_limits(tmp_path, monkeypatch):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(grids.MAX_BYTES + 1)
    with pytest.raises(InputError, match="over the limit of 64 MB"):
        read_table(tmp_path / "big.csv", "compounds")
    monkeypatch.setattr(grids, "MAX_ROWS", 3)
    with pytest.raises(InputError, match="over the limit of 3 rows"):
        read(tmp_path, CLEAN)

import csv
import re
import subprocess
import sys

import pandas as pd
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from xcorrect.errors import InputError
from xcorrect.tables import SAFE_ID, ev_per_atom, parse_formula, read_csv, reduced_formula, safe_id, write_csv


@pytest.mark.parametrize(
    ("text", "counts", "reduced"),
    [
        ("Ca(OH)2", {"Ca": 1, "O": 2, "H": 2}, "CaH2O2"),
        ("K3[Fe(CN)6]", {"K": 3, "Fe": 1, "C": 6, "N": 6}, "K3FeC6N6"),
        ("Li((OH))", {"Li": 1, "O": 1, "H": 1}, "LiHO"),
        ("Na2O2", {"Na": 2, "O": 2}, "NaO"),
        ("NaO", {"Na": 1, "O": 1}, "NaO"),
        ("Cl", {"Cl": 1}, "Cl"),
        ("Cl2", {"Cl": 2}, "Cl"),
        ("NaN", {"Na": 1, "N": 1}, "NaN"),
        ("O₃ Al₂", {"Al": 2, "O": 3}, "Al2O3"),
        ("CaSO4·2H2O", {"Ca": 1, "S": 1, "O": 6, "H": 4}, "CaH4SO6"),
        ("Al0.5Ni0.5", {"Al": 0.5, "Ni": 0.5}, "AlNi"),
        ("Fe0.05Ni0.10", {"Fe": 0.05, "Ni": 0.1}, "FeNi2"),
        ("XeF2", {"Xe": 1, "F": 2}, "XeF2"),
    ],
)
def test_formulas(text, counts, reduced):
    assert parse_formula(text) == counts
    assert reduced_formula(text) == reduced


@pytest.mark.parametrize(
    "text",
    ["", "nacl", "NACL", "Xx2", "Ca(OH2", "Ti02", "CuSO4.5H2O", "Fe3+", "2NaCl", "Na0", "H1e3", "H" * 300],
)
def test_what_is_no_formula(text):
    with pytest.raises(InputError):
        parse_formula(text)


@given(
    st.dictionaries(st.sampled_from(["H", "O", "Cl", "Na", "Ar"]), st.integers(1, 40), min_size=1),
    st.integers(1, 9),
)
def test_reduced_formula_ignores_cell_size_and_is_never_larger(counts, size):
    reduced = reduced_formula(counts)
    assert reduced_formula({element: n * size for element, n in reversed(counts.items())}) == reduced
    assert sum(parse_formula(reduced).values()) <= sum(counts.values())


@pytest.mark.parametrize(
    ("value", "unit"),
    [
        (-1, "eV/atom"),
        (-1, "EV per Atom"),
        (-1, "eV/at."),
        (-1000, "meV atom⁻¹"),
        (-4, "eV/formula unit"),
        (-96.485, "kJ/(mol·atom)"),
        (-96.485, "kJ/mol/atom"),
        (-4 * 96.485, "kJ mol-1"),
        (-4 * 23.0605, "kcal/mole"),
    ],
)
def test_units(value, unit):
    assert ev_per_atom(value, unit, atoms=4) == pytest.approx(-1, abs=1e-5)


@pytest.mark.parametrize(
    ("unit", "message"),
    [
        (None, "has no unit"),
        ("eV", "not one of"),
        ("kJ/mol", "needs the formula"),
        ("eV/atom", "no solid has"),
    ],
)
def test_units_are_never_guessed(unit, message):
    with pytest.raises(InputError, match=message):
        ev_per_atom(-411.0, unit)


@given(st.text(), st.text())
@example("CO", "Co")
@example("a b", "a/b")
@example("../../x", "-$(rm x); {y}_.")
@example("x" * 500, "x" * 501)
def test_ids_are_safe_and_distinct(one, other):
    for name in (one, other):
        assert re.fullmatch(SAFE_ID, safe_id(name))
        assert len(safe_id(name)) < 50
    assert (safe_id(one).lower() == safe_id(other).lower()) == (one == other)


def test_ids_need_no_heavy_imports():
    code = "import sys; from xcorrect.tables import safe_id; print({'pandas', 'pymatgen'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_own_tables_keep_text_as_text(tmp_path):
    names = ["=1+1", "+a", "-a", "@a", " =a", "'=a", "'a", "007", 'a,"b"', "NA"]
    frame = pd.DataFrame({"compound": names, "formula": "NaN", "value": [-0.1] * 9 + [None]})
    write_csv(frame, tmp_path / "a.csv")
    pd.testing.assert_frame_equal(read_csv(tmp_path / "a.csv"), frame)
    rows = list(csv.reader((tmp_path / "a.csv").read_text().splitlines()))
    assert not [row for row in rows if row[0].strip()[0] in "=+-@"]
    assert rows[1][2] == "-0.1"

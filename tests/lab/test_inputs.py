"""What a user's table and config ask for, and what is refused before anything runs."""

from itertools import pairwise

import pandas as pd
import pytest
from coverage_and_agreement import embedded_tables
from lab.planting import NACL, element_run, put, text_of

from xcorrect.config import resolve
from xcorrect.errors import InputError
from xcorrect.solids import cost
from xcorrect.solids.folders import read_folder
from xcorrect.solids.inputs import Compound, read_compounds
from xcorrect.solids.plan import Plan
from xcorrect.solids.ready_table import read_ready_table
from xcorrect.solids.user_table import user_tables
from xcorrect.tables import read_csv, write_csv


def table(folder, text):
    put(folder, "mine.csv", text)
    return str(folder / "mine.csv")


def test_molar_enthalpies_refer_to_the_formula_as_written(tmp_path):
    text = "name,path,formula,dHf,unit\nNa2O2,a,,-510.9,kJ/mol\nhalf,b,NaO,-255.45,kJ/mol\n"
    text += "NaN,c,,-1.3238,eV/atom\n"
    rows = read_compounds(table(tmp_path, text))
    assert [row.enthalpy for row in rows] == pytest.approx([-1.3238] * 3, abs=1e-4)
    assert [row.formula for row in rows] == ["NaO", "NaO", None]
    assert rows[0].path == str(tmp_path / "a")


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("NaCl,a,,-2.1,", "has no unit"),
        ("rock salt,a,,-411,kJ/mol", "needs the formula"),
        ("NaCl,a,,-411,eV/atom", "no solid has"),
        ("NaCl,a,nacl,-2,eV/atom", "not a formula"),
    ],
)
def test_row_refusals(tmp_path, row, message):
    with pytest.raises(InputError, match=f"mine.csv, row 3: .*{message}"):
        read_compounds(table(tmp_path, f"name,path,formula,dHf,unit\n\n{row}\n"))


def test_ready_table_keeps_polymorphs_apart(tmp_path):
    with pytest.raises(InputError, match="row 3: 'TiO2' is already in row 2; name polymorphs"):
        read_ready_table(table(tmp_path, "formula,dHf_dft\nTiO2,-3.0\nTiO2,-3.1\n"), "eV/atom")
    text = "name;formula;dHf_dft;unit;band_gap\nrutile;TiO2;-3,0;eV/atom;1,8\nanatase;Ti2O4;-18,6;eV/f.u.;\n"
    found = read_ready_table(table(tmp_path, text))
    assert found.formula.tolist() == ["TiO2", "TiO2"]
    assert found.dHf_dft.tolist() == pytest.approx([-3.0, -3.1])
    assert found.band_gap[0] == 1.8


@pytest.mark.parametrize("functional", ["pbe", "scan"])
def test_our_own_table_can_be_given_back(functional, tmp_path):
    write_csv(embedded_tables(functional).table.head(30), tmp_path / "ours.csv", "%.6g")
    ours, back = read_csv(tmp_path / "ours.csv"), read_ready_table(tmp_path / "ours.csv", "eV/atom")
    assert set(ours) - set(back) == {"atoms", "magnetic_order", "flag"}
    pd.testing.assert_frame_equal(back, ours[back.columns], check_dtype=False)


@pytest.mark.parametrize(
    ("column", "cell", "each"),
    [
        ("element_charge", "0.84", "element"),
        ("element_charge", "Cl-Na:1", "element"),
        ("pair_icobi", "Na:1", "pair"),
    ],
)
def test_a_malformed_state_is_refused_with_its_row(tmp_path, column, cell, each):
    with pytest.raises(InputError, match=f"row 2: .*is not a value for each {each}"):
        read_ready_table(table(tmp_path, f"formula,dHf_dft,{column}\nNaCl,-1.8,{cell}\n"), "eV/atom")


@pytest.mark.parametrize(
    ("rows", "settings", "message"),
    [
        ("a,POSCAR\nb,.", {}, "cannot be compared: .* set solids.engine to vasp"),
        ("a,POSCAR", {"engine": "vasp"}, "programs.vasp.potcars"),
        ("b,.", {"functionals": ["pbe", "scan"]}, "the one functional"),
        ("a,POSCAR", {"table": "ready.csv"}, "not both"),
    ],
)
def test_plans_that_cannot_work(tmp_path, rows, settings, message):
    put(tmp_path, "POSCAR", "not read here")
    with pytest.raises(InputError, match=message):
        Plan(resolve({"solids": {"compounds": table(tmp_path, f"name,path\n{rows}\n"), **settings}}))


def test_references_are_supplied_for_elements_without_a_row(samples, tmp_path):
    put(tmp_path, "POSCAR", text_of(samples / NACL, "CONTCAR"))
    put(tmp_path, "bad.cif", "no structure")
    rows = table(tmp_path, "name,path\nsalt,POSCAR\nbad,bad.cif\nCl,chlorine\n")
    plan = Plan(resolve({"solids": {"compounds": rows}}))
    assert plan.lacking_references() == ["Na"]
    assert [plan.atoms(cell) for cell in plan.structure_files] == [2, 1]


def test_tables_refuse_a_mix_and_the_wrong_functional(samples, light_nacl, tmp_path):
    rows = [Compound(name, name, None, None, None) for name in ("salt", "sodium")]
    salt = read_folder(light_nacl, "salt")
    sodium = read_folder(element_run(samples, tmp_path, "Na", "Na 08Apr2002", 1, -1.3), "sodium")
    with pytest.raises(InputError, match="the potential of Na is"):
        user_tables(rows, [salt, sodium], [], [], "pbe")
    with pytest.raises(InputError, match=r"computed with PBE, but .* asks for scan"):
        user_tables(rows[:1], [salt], [], [], "scan")
    alone = user_tables(rows[:1], [salt], [], [], "pbe")
    assert alone.failures.cause.tolist() == ["there is no elemental reference for Cl, Na"]


@pytest.mark.parametrize("program", cost.COSTS)
def test_requests_grow_with_the_cell_and_on_retry(program):
    sizes = (2, 20, 80, 200)
    assert all(a <= b <= 16 for a, b in pairwise(cost.cores(program, atoms, 16) for atoms in sizes))
    for request in (cost.megabytes, cost.minutes):
        assert all(a < b for a, b in pairwise(request(program, atoms, 16, 1) for atoms in sizes[:3]))
        assert all(request(program, atoms, 16, 1) < request(program, atoms, 16, 2) for atoms in sizes)

import numpy as np
import pytest

from xcorrect.errors import InputError
from xcorrect.reactions.equation import parse_equation
from xcorrect.reactions.levels import TERMS, Level
from xcorrect.reactions.plan import user_plans
from xcorrect.reactions.record import Failure, Record
from xcorrect.reactions.table import tabulate
from xcorrect.reactions.user_set import UserSet
from xcorrect.reactions.xyz import read_xyz

LEVEL = Level("PBE", "MINIX")


@pytest.mark.parametrize(
    "text", ["2 a + 0.5 NH4+ -> 2-butene", "2a + 1/2 NH4+ = 2-butene", " 2*a  +  0,5 NH4+→1 2-butene "]
)
def test_equations(text):
    exists = {"a", "NH4+", "2-butene"}.__contains__
    assert parse_equation(text, exists) == [("a", -2), ("NH4+", -0.5), ("2-butene", 1)]


@pytest.mark.parametrize("text", ["a + b", "a -> b -> c", "a ->"])
def test_an_equation_needs_two_sides(text):
    with pytest.raises(InputError, match="one arrow"):
        parse_equation(text, lambda name: True)


@pytest.mark.parametrize(
    ("text", "charge", "multiplicity"),
    [
        ("2\n\nO 0 0 0\nH 0 0 1", 0, 2),
        ("\ufeff2\r\ncharge = -1\r\no\t0 0 0\r\n1 0 0 1.0D0\r\n\r\n", -1, 1),
        ("2\nCharge=+1, multiplicity=3, basis=x\nO 0 0 0 0.3\nH 0 0 1 0.1", 1, 3),
        ("2\nhydroxide (charge -1)\nO 0 0 0\nH 0 0 1", -1, 1),
        ("2\nProperties=species:S:1:pos:R:3:charge:R:1 total_charge=-1\nO 0 0 0 -1\nH 0 0 1 0", -1, 1),
        ("2\n1 3\nO 0 0 0\nH 0 0 1", 1, 3),
    ],
)
def test_xyz_files(tmp_path, text, charge, multiplicity):
    (tmp_path / "a.xyz").write_bytes(text.encode())
    molecule = read_xyz(tmp_path / "a.xyz")
    assert (molecule.formula, molecule.charge, molecule.multiplicity) == ("HO", charge, multiplicity)
    assert molecule.positions[1, 2] == 1


def test_a_bare_atom_is_in_its_ground_state(tmp_path):
    (tmp_path / "n.xyz").write_text("1\n\nN 0 0 0")
    assert read_xyz(tmp_path / "n.xyz").multiplicity == 4


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("O 0 0 0", "number of atoms"),
        ("2\nO 0 0 0\nH 0 0 1", "announces 2 atoms, but 1"),
        ("1\n\nO 0 0 0\n1\n\nO 0 0 0", "one whole structure"),
        ("1\n\nO 0,0 0,0 0,0", "line 3"),
        ("1\n\nQq 0 0 0", "not an element"),
        ("1\n\nU 0 0 0", "beyond radon"),
        ("1\n\nO 0 0 nan", "not a finite number"),
        ("2\n\nO 0 0 0\nO 0 0 0", "0.00 Å apart"),
        ("1\ncharge=0.5\nO 0 0 0", "not a whole number"),
        ("1\nspin=2\nO 0 0 0", "is ambiguous"),
        ("1\nmultiplicity=2\nO 0 0 0", "impossible for O"),
        ("1001\n\n" + "H 0 0 0\n" * 1001, "1 to 1000"),
    ],
    ids=lambda value: value[:25],
)
def test_bad_xyz_files(tmp_path, text, message):
    (tmp_path / "a.xyz").write_text(text)
    with pytest.raises(InputError, match=rf"a\.xyz: .*{message}"):
        read_xyz(tmp_path / "a.xyz")


def test_units(folder):
    table = folder / "table.csv"
    table.write_text("Equation;Reference;Unit\nh2 -> 2 h;418,4;kJ/mol\nf2 -> 2 f;1;eV\n")
    assert [r.reference for r in UserSet(table).reactions] == pytest.approx([100, 23.0605], abs=1e-4)
    table.write_text("equation,reference\nh2 -> 2 h,109.5\n")
    with pytest.raises(InputError, match=r"row 2: the reference 109\.5 has no unit"):
        UserSet(table)


def test_letter_case_splits_no_subset_or_class(folder):
    (folder / "table.csv").write_text("equation,subset,class\nh2 -> 2 h,Mine,large\nf2 -> 2 f,mine,Large\n")
    assert {(r.subset, r.superset) for r in UserSet(folder / "table.csv").reactions} == {("Mine", "LARGE")}


def test_each_fault_is_named_and_the_rest_goes_on(folder):
    causes = {
        "h2 -> 2 h": None,
        "f + e- -> f-": None,
        "hf -> f- + H+": None,
        "h2 -> h": "unbalanced: products minus reactants is -1 H",
        "f -> f-": "the charge changes by -1",
        "h2 -> 2 odd": "multiplicity 1 are impossible",
        "h2 -> 2 absent": "absent: no xyz file",
        "h2 -> h+h": "needs a space",
        "f2 -> 2 f": "f2: the SCF did not converge",
    }
    (folder / "table.csv").write_text("name,equation\n" + "".join(f"{text},{text}\n" for text in causes))
    reactions = UserSet(folder / "table.csv")
    planted = [
        Failure(key, *LEVEL, "the SCF did not converge")
        if molecule.formula == "F2"
        else Record(key, molecule.formula, 0, 1, *LEVEL, "PySCF", 7.0, dict.fromkeys(TERMS, 1.0))
        for key, molecule in reactions.to_compute().items()
    ]
    assert len(planted) == 6
    terms, left_out = tabulate(reactions, planted, LEVEL)
    assert list(terms["reaction"]) == [text for text, cause in causes.items() if cause is None]
    assert np.allclose(terms["kinetic"], [627.5094740631, 0, 0])
    assert all(causes[row.reaction] in row.cause for row in left_out.itertuples()) and len(left_out) == 6


def test_levels_and_programs_are_never_mixed(tmp_path):
    header = f"path,total,{','.join(TERMS)},functional,basis,engine\n"
    methods = {
        "a": "PBE,MINIX,ORCA 5",
        "b": "pbe,minix,ORCA 6",
        "c": "PBE0,MINIX,ORCA 5",
        "d": "PBE,MINIX,PySCF",
    }
    (tmp_path / "terms.csv").write_text(
        header + "".join(f"{n},7{',1' * 7},{m}\n" for n, m in methods.items())
    )
    (tmp_path / "table.csv").write_text("equation\na -> b\na -> c\na -> d\n")
    terms, left_out = tabulate(UserSet(tmp_path / "table.csv", terms=tmp_path / "terms.csv"), [], LEVEL)
    assert len(terms) == 1
    assert [cause[:30] for cause in left_out["cause"]] == [
        "c: was computed at PBE0/MINIX,",
        "mixes ORCA and PySCF, whose nu",
    ]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"name": "Small"}, "is taken"),
        ({"levels": ["B3LYP/MINIX"]}, "not a level"),
        ({"role": "test"}, "needs a `base`"),
        ({"base": "small", "levels": ["PBE0/MINIX"]}, "small has only"),
    ],
)
def test_bad_sets(settings, message):
    with pytest.raises(InputError, match=message):
        user_plans([{"name": "mine", "table": "a.csv", "levels": ["pbe/minix"]} | settings])


@pytest.mark.parametrize(
    ("comment", "partner", "multiplicity"),
    [("", "O", 3), ("", "S", 3), ("", "C", 1), ("multiplicity=1", "O", 1), ("charge=-2", "O", 1)],
)
def test_oxygen_is_a_triplet_unless_stated(tmp_path, comment, partner, multiplicity):
    (tmp_path / "x.xyz").write_text(f"2\n{comment}\n{partner} 0 0 0\nO 0 0 1.2")
    assert read_xyz(tmp_path / "x.xyz").multiplicity == multiplicity

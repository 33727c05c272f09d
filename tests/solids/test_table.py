from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pymatgen.core import Lattice, Structure
from solids.crystals import planted_record, rock_salt, rutile

from xcorrect.errors import InputError, MachineError
from xcorrect.solids import campaign
from xcorrect.solids.features import features
from xcorrect.solids.flags import experiment_flags, quality_flags
from xcorrect.solids.per_element import bond_cells, parse_bonds
from xcorrect.solids.record import Failure, Quality
from xcorrect.solids.selection import choose
from xcorrect.solids.store import add_outcome, read_outcomes, write_outcomes
from xcorrect.solids.table import formation_tables
from xcorrect.sources.experiment import experimental_enthalpies

EXPERIMENT = pd.DataFrame({"compound": ["salt"], "formula": ["NaCl"], "dHf_expt": [-2.1]})


def element(symbol, energy, atoms=1):
    cell = Structure(Lattice.cubic(3), [symbol], [[0, 0, 0]]) * (atoms, 1, 1)
    return planted_record(cell, f"{symbol}{atoms}", energy)


ELEMENTS = [element("Na", -1.3), element("Na", -1.0, 2), element("Cl", -1.8, 2), element("O", -5)]


def test_a_pairs_icobi_is_summed_over_its_bonds_and_counted_by_the_atom():
    crystal = rock_salt()
    chlorines = [n.nn_distance for n in crystal.get_neighbors(crystal[0], 5) if n.specie.symbol == "Cl"]
    expected = 3 * np.exp(-np.array(chlorines)).sum() / 2
    for cell in (crystal, crystal * (2, 1, 1)):
        found = parse_bonds(bond_cells(planted_record(cell))["pair_icobi"])
        assert found[frozenset(["Na", "Cl"])] == pytest.approx(expected, abs=2e-3)


def test_the_enthalpy_refers_to_each_elements_lowest_phase():
    table, failures = formation_tables([planted_record(rock_salt(), "salt", -3.4)], ELEMENTS, EXPERIMENT)
    assert table.iloc[0, :4].tolist() == ["salt", "NaCl", pytest.approx(-3.4 + (1.3 + 1.8) / 2), -2.1]
    assert failures.empty


def test_a_failed_compound_is_listed_with_its_cause_and_enters_no_table():
    failed = Failure(id="hard", formula="FeO", cause="the SCF did not converge")
    outcomes = [failed, planted_record(rutile(), "orphan"), planted_record(rock_salt(), "salt")]
    table, failures = formation_tables(outcomes, ELEMENTS, EXPERIMENT)
    assert list(table["compound"]) == ["salt"]
    assert failures.to_numpy().tolist() == [
        ["hard", "FeO", "the SCF did not converge"],
        ["orphan", "TiO2", "there is no elemental reference for Ti"],
    ]


def test_references_of_another_functional_are_refused():
    with pytest.raises(InputError, match="functional"):
        formation_tables([planted_record(rock_salt(), functional="SCAN")], ELEMENTS, EXPERIMENT)


def test_experimental_values_are_an_atom():
    table = experimental_enthalpies().set_index("compound")
    # CODATA: MgO -601.6 and corundum -1675.7 kJ/mol.
    assert table.loc["mp-1265", "dHf_expt"] == pytest.approx(-601.6 / 96.485 / 2, abs=0.003)
    assert table.loc["mp-1143", "dHf_expt"] == pytest.approx(-1675.7 / 96.485 / 5, abs=0.02)


def test_flags():
    assert experiment_flags(-1.0, [-1.0, -1.05], [-0.7, -0.8, -0.9]) == []
    assert experiment_flags(-1.0, [-1.0, -1.2], [-0.7, -0.8, -0.9]) == ["experiments disagree"]
    assert experiment_flags(-0.4, [-0.4], [-0.7, -0.8, -0.9]) == ["experiment far from every functional"]
    record = planted_record(rock_salt())
    assert quality_flags(record) == []
    poor = Quality(spilling=0.06, ddec_imbalance=-0.01, bader_spread=0.06, kgrid_period=9)
    assert len(quality_flags(record.model_copy(update={"quality": poor}))) == 4


def test_the_store_grows_by_one_line_an_outcome(tmp_path):
    path, salt = tmp_path / "records.jsonl", planted_record(rock_salt(), "b")
    failed = Failure(id="a\u2028\n", formula="NaN", cause="two\nlines")
    write_outcomes(path, [Failure(id="b", formula="NaCl", cause="first try")])
    add_outcome(path, failed)
    add_outcome(path, salt)
    assert read_outcomes(path) == [failed, salt]


@pytest.mark.parametrize(
    ("text", "cause"), [('{"format": 2}', "later xcorrect"), ('{"format": 1, "id', "line 1")]
)
def test_a_file_that_is_not_a_store_is_refused(tmp_path, text, cause):
    (tmp_path / "records.jsonl").write_text(text)
    with pytest.raises(InputError, match=cause):
        read_outcomes(tmp_path / "records.jsonl")


def test_format_1_opens_whole():
    path = Path(__file__).with_name("format_1.jsonl")
    record, failure = read_outcomes(path)
    assert [record.model_dump_json(), failure.model_dump_json()] == path.read_text().splitlines()
    assert features(record)["coordination"] == 6


def test_the_quotas_are_filled_with_the_cheapest():
    table = pd.DataFrame(
        {"in_paper": [False, False, True, False, True, False], "elements": ["AB"] * 5 + ["ABC"]}
    )
    table["compound"], quotas = list("abcdef"), {"total": 4, "in_paper": 2, "ternaries": 1}
    assert list(choose(table, quotas)["compound"]) == list("acef")
    assert list(choose(table, quotas, stored={"d"})["compound"]) == list("dcef")


def test_a_campaign_resumes_and_goes_on_after_failures(tmp_path, monkeypatch, capsys):
    calls = []

    def compute(path, name, method):
        calls.append(name)
        if calls == ["bad", "killed"]:
            raise MachineError("out of memory")
        return Failure(id=name, formula="", cause="no SCF") if name == "bad" else finished(name)

    def finished(name, *_):
        return planted_record(rock_salt(), name).model_copy(update={"quality": Quality(cpu_seconds=1)})

    monkeypatch.setattr(campaign, "structure_outcome", compute)
    monkeypatch.setattr(campaign, "element_outcome", finished)
    monkeypatch.setattr(campaign, "require_environment", lambda: None)
    names = ["bad", "killed", "good"]
    chosen = pd.DataFrame({"compound": names, "formula": "NaCl", "path": "", "elements": [["Cl", "Na"]] * 3})
    for retry_failed in (False, False, False, True):
        campaign.run_tasks(list(campaign.missing_tasks(chosen, "pbe", tmp_path, retry_failed, tmp_path)), 1)
    assert calls == [*names, "killed", "bad"]
    assert [o.id for o in read_outcomes(tmp_path / "pbe/elements.jsonl")] == ["Cl", "Na"]
    assert "[3/5] NaCl (bad) failed: no SCF" in capsys.readouterr().err

import numpy as np
import pandas as pd
import pytest
from analysis.planted import planted, planted_table

from xcorrect.errors import InputError
from xcorrect.solids.evaluation import dataset, held_out
from xcorrect.solids.evaluation.dataset import make_dataset, read_dataset
from xcorrect.solids.evaluation.held_out import evaluate
from xcorrect.solids.evaluation.paper_compounds import on_paper_compounds
from xcorrect.solids.evaluation.protocols import random_splits, space_folds
from xcorrect.solids.feature_names import FEATURES
from xcorrect.solids.models.catalogue import MODELS
from xcorrect.tables import write_csv


def test_random_splits_are_distinct_seeded_fifths():
    data = planted(100)
    splits = random_splits(data, 51, 0)
    assert len({tuple(split.test) for split in splits}) == 51
    assert all(len(s.test) == 20 and sorted([*s.train, *s.test]) == list(range(100)) for s in splits)
    assert (splits[7].test == random_splits(data, 8, 0)[7].test).all()


def test_polymorphs_and_systems_stay_together():
    table = planted_table(120)
    table.loc[60:, "formula"] = [f"({formula})2" for formula in table["formula"][:60]]
    data = make_dataset(table)
    for split in random_splits(data, 5, 0):
        assert not set(split.train % 60) & set(split.test % 60)
    folds, elements = space_folds(data, 0), [frozenset(composition) for composition in data.compositions]
    assert len(folds) == 10
    assert sorted(np.concatenate([fold.test for fold in folds])) == list(range(120))
    assert not any({elements[i] for i in fold.train} & {elements[i] for i in fold.test} for fold in folds)


@pytest.mark.parametrize("protocol", ["random", "chemical_space"])
@pytest.mark.parametrize("model", MODELS)
def test_no_held_out_compound_reaches_the_fit_that_predicts_it(model, protocol, monkeypatch):
    """Spoil the test set's measurements, and all but one's features: that one's prediction stays put."""
    table = planted_table(40)
    data = make_dataset(table)
    split = random_splits(data, 1, 0)[0] if protocol == "random" else space_folds(data, 0)[0]
    monkeypatch.setattr(held_out, "random_splits", lambda *_: [split])
    monkeypatch.setattr(held_out, "space_folds", lambda *_: [])

    def first_prediction(rows):
        spoiled = table.copy()
        spoiled.loc[rows, "dHf_expt"] += 5
        spoiled.loc[rows[1:], list(FEATURES)] *= 100
        return evaluate(make_dataset(spoiled), model, 1, 0).tables["predictions"]["dHf_pred"][0]

    assert first_prediction(split.test) == first_prediction([])
    assert first_prediction(split.train[:9]) != first_prediction([])


def test_the_order_of_rows_and_unmeasured_rows_change_nothing():
    table = planted_table(45)
    table.loc[40:, "dHf_expt"] = np.nan
    one, other = (evaluate(make_dataset(rows), "linear", 2, 0) for rows in (table[:40], table[::-1]))
    pd.testing.assert_frame_equal(one.tables["predictions"], other.tables["predictions"])
    assert "for want of an enthalpy: 5" in other.note


def test_sodium_nitride_and_ids_that_look_like_numbers_survive_the_file(tmp_path):
    table = planted_table(3).assign(formula=["NaN", "Na2O2", "Cl2"], compound=["007", "=1+1", "gas"])
    write_csv(table, tmp_path / "table.csv")
    rows = read_dataset(tmp_path / "table.csv").table[["compound", "system"]]
    assert rows.to_numpy().tolist() == [["007", "N-Na"], ["=1+1", "Na-O"]]


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda table: table.drop(columns="ionicity"), "missing: ionicity"),
        (lambda table: table.assign(compound="same"), "'same' is listed twice"),
        (lambda table: table.assign(band_gap="wide"), "band_gap of 'c0000' is not a finite number"),
        (lambda table: table.assign(dHf_dft=np.inf), "dHf_dft of 'c0000' is not a finite number"),
        (lambda table: table.assign(formula="salt"), "'salt' is not a formula"),
        (lambda table: table.assign(formula=None), "needs a compound and a formula"),
    ],
)
def test_a_bad_table_is_refused_by_name(spoil, message, tmp_path):
    write_csv(spoil(planted_table(3)), tmp_path / "table.csv")
    with pytest.raises(InputError, match=f"table.csv: .*{message}"):
        read_dataset(tmp_path / "table.csv")


def test_a_table_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(dataset, "MOST_COMPOUNDS", 2)
    with pytest.raises(InputError, match="over the limit of 2"):
        planted(3)


def test_the_papers_compounds_are_matched_by_composition():
    table = planted_table(4).assign(formula=["TiO2", "TiO2", "Na2O2", "KF"], dHf_dft=[-3.0, -3.1, -1.0, -2.0])
    bartel = pd.DataFrame({"formula": ["O2Ti1", "Na1O1"], "dHf": [-3.4, -1.3]})
    assert on_paper_compounds(table, bartel, False)["compound"].tolist() == ["c0001", "c0002"]
    assert on_paper_compounds(table, bartel, True)["dHf_dft"].tolist() == [-3.4, -1.3]
    assert on_paper_compounds(table[:0], bartel, True).empty

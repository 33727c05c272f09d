"""The built-in sets and the stored terms, against published figures."""

import math
import pickle

import pandas as pd
import pytest

from xcorrect.errors import CalculationError, InputError
from xcorrect.paths import RESOURCES
from xcorrect.reactions.consistency import inconsistencies
from xcorrect.reactions.engine_check import compare_engines
from xcorrect.reactions.levels import CHECKED_LEVELS, STORED_LEVELS, TERMS, Level
from xcorrect.reactions.metrics import errors, wtmad2_weights
from xcorrect.reactions.record import Record, read_records
from xcorrect.reactions.reference_check import compare_with_w4
from xcorrect.reactions.table import at_level, tabulate
from xcorrect.sources.gmtkn55 import pbeh3c_energies
from xcorrect.sources.gscdb import metals_set
from xcorrect.sources.paper_terms import load_plain_pickle

STORED = RESOURCES / "reactions" / "terms"
FORMAT_1 = (
    '{"format":1,"fingerprint":"0","formula":"H","charge":0,"multiplicity":2,"functional":"PBE","basis":"MINIX",'
    '"engine":"PySCF","total":-0.5,"terms":{"kinetic":0.5,"nuclear_repulsion":0,"electron_nuclear":-1,'
    '"coulomb":0.3,"exchange":-0.3,"correlation":0,"dispersion":0},"other":0,"dispersion_model":"D3(BJ)","extras":""}'
)


def test_uncorrected_errors_are_the_papers(orca_terms):
    rows = at_level(orca_terms, Level("PBE", "MINIX"))
    measured = errors(rows["dft"], rows["reference"], rows["subset"])
    assert [round(measured[name], 1) for name in ("mape", "mae", "rmsd", "sigma")] == [
        209.0,
        18.3,
        35.4,
        35.4,
    ]
    assert (orca_terms[list(TERMS)].sum(axis=1) - orca_terms["dft"]).abs().max() < 1e-4


def test_wtmad2_of_pbeh3c_is_the_published_one(mirror, gmtkn55):
    table = pd.DataFrame(gmtkn55.reactions)
    error = (pbeh3c_energies(mirror / "grimme-lab/GMTKN55") - table["reference"]).abs()
    weights = wtmad2_weights(table["reference"], table["subset"], scale=None)
    assert (error * weights).mean() == pytest.approx(11.127963, abs=1e-5)


def test_gmtkn55_is_whole_and_balanced(gmtkn55):
    sizes = pd.DataFrame(gmtkn55.reactions)["superset"].value_counts().to_dict()
    assert sizes == {"SMALL": 473, "INTER": 304, "INTRA": 291, "LARGE": 243, "BARRIER": 194}
    assert not any(gmtkn55.fault(reaction) for reaction in gmtkn55.reactions)


def test_the_consistency_check_finds_the_faulty_neon_and_nothing_else(orca_terms):
    found = orca_terms.loc[inconsistencies(orca_terms).index]
    assert set(zip(found["reaction"], found["functional"], found["basis"], strict=True)) == {
        (f"RG18_{n}", functional, "MINIX")
        for n in (1, 4, 7, 9, 10, 13, 15, 17)
        for functional in ("PBE0", "TPSSh")
    }


def test_the_consistency_check_finds_a_planted_fault(orca_terms):
    rows = orca_terms[orca_terms["subset"] == "ACONF"].copy()
    rows.loc[rows.index[100], "dft"] -= 40
    assert list(inconsistencies(rows).index) == [rows.index[100]]


def test_a_pickle_runs_no_code(tmp_path):
    class MakesAFolder:
        def __reduce__(self):
            return (tmp_path / "ran").mkdir, ()

    (tmp_path / "data.p").write_bytes(pickle.dumps([MakesAFolder()]))
    with pytest.raises(InputError, match="only plain data"):
        load_plain_pickle(tmp_path / "data.p")
    assert not (tmp_path / "ran").exists()


def test_small_references(small):
    reference = {reaction.name: reaction.reference for reaction in small.reactions}
    assert pd.DataFrame(small.reactions)["subset"].value_counts().to_dict() == {
        "G2": 148,
        "S22x5": 105,
        "DBH24": 24,
    }
    assert reference["G2_H2O"] == pytest.approx(232.97, abs=0.3)  # W4-11
    assert reference["S22x5_Water_dimer_1.0"] == pytest.approx(4.97, abs=0.01)


def test_g2_references_agree_with_w4(small, gmtkn55):
    table = compare_with_w4(small, gmtkn55)
    assert len(table) > 70 and table["reaction"].is_unique
    assert table["difference"].abs().median() < 0.5 and table["difference"].abs().max() < 5


@pytest.mark.parametrize("level", STORED_LEVELS, ids=str)
def test_stored_terms_cover_the_sets(small, mirror, level):
    for name, reactions in (("small", small), ("metals", metals_set(mirror / "JiashuLiang/GSCDB138"))):
        terms, left_out = tabulate(reactions, read_records(STORED / name / f"{level.slug}.jsonl"), level)
        assert left_out.empty and len(terms) >= 40 and terms["subset"].nunique() >= 3


def test_stored_pyscf_totals_match_orca(gmtkn55, orca_terms):
    orca = orca_terms.drop(inconsistencies(orca_terms).index)
    table = pd.concat(
        compare_engines(gmtkn55, read_records(STORED / "engine_check" / f"{level.slug}.jsonl"), level, orca)
        for level in CHECKED_LEVELS
    )
    assert table["cause"].isna().all()
    compared = table.dropna(subset="orca")
    assert compared["reaction"].nunique() >= 60
    assert (
        compared["difference"].abs().groupby([compared["functional"], compared["basis"]]).median().max() < 0.1
    )
    for kind in ("open_shell", "anion", "third_row", "core_potential"):
        assert compared.loc[compared[kind].astype(bool), "difference"].abs().median() < 0.1
    assert (table["basis"] == "def2-QZVP").sum() >= 10


def test_every_stored_record_sums_to_its_total():
    records = [record for file in STORED.glob("*/*.jsonl") for record in read_records(file)]
    assert len(records) > 1000 and all(isinstance(record, Record) for record in records)
    assert max(abs(math.fsum(record.terms.values()) - record.total) for record in records) < 1e-8


def test_formats(tmp_path):
    file = tmp_path / "terms.jsonl"
    file.write_text(FORMAT_1)
    assert read_records(file)[0].total == -0.5
    file.write_text(FORMAT_1.replace('"format":1', '"format":99'))
    with pytest.raises(InputError, match="newer xcorrect"):
        read_records(file)
    file.write_text(FORMAT_1.replace("-0.5", "-0.6"))
    with pytest.raises(CalculationError, match="miss the total"):
        read_records(file)

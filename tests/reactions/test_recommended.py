import csv
import io
import shutil

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.transform import Rotation

from xcorrect.cli.predict import main
from xcorrect.paths import RESOURCES
from xcorrect.reactions.engine_check import check_set
from xcorrect.reactions.levels import PAPER_DATA_LEVELS, Level
from xcorrect.reactions.molecule import Molecule
from xcorrect.reactions.protocols import splits
from xcorrect.reactions.recommended import evidence
from xcorrect.reactions.recommended.correction import Case, Correction
from xcorrect.reactions.recommended.descriptors import describe
from xcorrect.reactions.recommended.evaluation import evaluate_recommended, fit_correction
from xcorrect.reactions.recommended.prediction import SHIPPED, cases, molecules_by_reaction, predict_reactions
from xcorrect.reactions.record import read_records
from xcorrect.reactions.table import at_level, tabulate

SVP = Level("PBE", "def2-SVP")
MODEL = Correction.read(SHIPPED / "PBE_def2-SVP.json")
IRON_CARBONYL = Molecule.build(["Fe", "C", "O"], [[0, 0, 0], [0, 0, 1.8], [0, 0, 2.95]], 4, 9)
PICKS = st.integers(0, 277)


@pytest.fixture(scope="module")
def examples(small, small_terms):
    """The last lies outside the domain in element, charge and spin."""
    outside = Case(np.arange(7.0), [(IRON_CARBONYL, 1), (small.molecules["G2/CO"], -1)])
    return [*cases(small_terms, molecules_by_reaction(small)), outside]


def scaled(case, factor):
    return Case(case.terms * factor, [(molecule, count * factor) for molecule, count in case.molecules])


def joined(*parts):
    return Case(sum(part.terms for part in parts), [each for part in parts for each in part.molecules])


@given(PICKS, st.sampled_from([-1, 2, 0.5]))
def test_reversing_and_doubling(examples, pick, factor):
    one, other = MODEL.estimate(examples[pick]), MODEL.estimate(scaled(examples[pick], factor))
    assert other.predicted == pytest.approx(factor * one.predicted)
    assert other.upper - other.lower == pytest.approx(abs(factor) * (one.upper - one.lower))


@given(PICKS, PICKS)
def test_cycles_close_and_spectators_cancel(examples, first, second):
    for a, b in ((examples[first], examples[second]), (examples[first], examples[-1])):
        steps = (a, b, scaled(joined(a, b), -1))
        assert sum(MODEL.estimate(step).predicted for step in steps) == pytest.approx(0, abs=1e-6)
        assert MODEL.estimate(joined(a, b, scaled(b, -1)))[:3] == pytest.approx(
            MODEL.estimate(a)[:3], abs=1e-6
        )


@given(PICKS, st.integers(0, 1000))
def test_descriptors_ignore_position_orientation_and_order(examples, pick, seed):
    molecule = examples[pick].molecules[0][0]
    order = np.random.default_rng(seed).permutation(len(molecule.numbers))
    positions = Rotation.random(random_state=seed).apply(molecule.positions[order]) + 3
    moved = Molecule(molecule.numbers[order], positions, molecule.charge, molecule.multiplicity)
    assert describe(moved) == pytest.approx(describe(molecule), abs=1e-8)


@pytest.mark.parametrize("pick", [5, 160, 200, -1])
def test_the_reasons_sum_to_the_correction(examples, pick):
    correction = MODEL.estimate(examples[pick]).predicted - examples[pick].terms.sum()
    assert sum(MODEL.contributions(examples[pick]).values()) == pytest.approx(correction)


def test_an_unseen_element_is_flagged_uncorrected_and_widens_the_interval(examples):
    guarded, unguarded = MODEL.estimate(examples[-1]), MODEL.estimate(examples[-1], fallback=False)
    assert guarded.outside.startswith("unseen element Fe; unseen charge +4; unseen multiplicity 9")
    assert guarded.upper - guarded.lower > unguarded.upper - unguarded.lower
    assert all(energy == 0 for name, energy in MODEL.contributions(examples[-1]).items() if "Fe" in name)
    assert MODEL.estimate(examples[0]).outside == ""
    assert "larger change" in MODEL.estimate(scaled(examples[0], 1000)).outside


def test_left_out_groups_equal_refits():
    generator = np.random.default_rng(0)
    rows, target, noise = (
        generator.normal(size=(20, 4)),
        generator.normal(size=20),
        generator.random(20) + 0.1,
    )
    whitener, group = evidence._whitener(rows @ rows.T, noise), np.arange(20) % 5
    residuals = evidence._leave_groups_out(whitener, whitener.T @ whitener @ target, group)
    kept = group != 2
    weighted = rows[kept].T / noise[kept]
    refit = np.linalg.solve(weighted @ rows[kept] + np.eye(4), weighted @ target[kept])
    assert residuals[~kept] == pytest.approx((target - rows @ refit)[~kept])


def test_held_out_it_beats_dft_covers_and_sees_no_reference(small, small_terms):
    molecules, folds = (
        molecules_by_reaction(small),
        [s for s in splits(small_terms, SVP, 0) if s[0] == "by_subset"],
    )
    table = evaluate_recommended(folds, molecules, molecules)
    assert (table["predicted"] - table["reference"]).abs().mean() < (
        table["dft"] - table["reference"]
    ).abs().mean() / 4
    assert 0.85 <= table["reference"].between(table["lower"], table["upper"]).mean() <= 0.95
    blind = evaluate_recommended(
        [folds[0]._replace(test=folds[0].test.assign(reference=0))], molecules, molecules
    )
    assert blind[["predicted", "upper"]].equals(table[["predicted", "upper"]].head(len(blind)))


def test_the_shipped_model_is_what_the_code_fits(gmtkn55, orca_terms):
    rows, molecules = at_level(orca_terms, SVP), molecules_by_reaction(gmtkn55)
    fitted = fit_correction(rows, molecules)
    for case in cases(rows.iloc[::50], molecules):
        assert MODEL.estimate(case)[:3] == pytest.approx(fitted.estimate(case)[:3], abs=0.02, rel=2e-3)


@pytest.mark.parametrize("level", PAPER_DATA_LEVELS, ids=str)
def test_both_programs_get_the_same_correction(gmtkn55, orca_terms, level):
    model, reactions = Correction.read(SHIPPED / f"{level.slug}.json"), check_set(gmtkn55, level)
    ours = tabulate(
        reactions, read_records(RESOURCES / f"reactions/terms/engine_check/{level.slug}.jsonl"), level
    )[0]
    theirs = at_level(orca_terms, level).set_index("reaction").loc[ours["reaction"]].reset_index()
    molecules = molecules_by_reaction(reactions)
    corrections = [
        [model.estimate(c).predicted - c.terms.sum() for c in cases(t, molecules)] for t in (ours, theirs)
    ]
    assert np.median(np.abs(np.subtract(*corrections))) < 0.2


def test_predict_from_xyz_files(folder, capsys):
    pytest.importorskip("pyscf")
    (folder / "table.csv").write_text("reaction,equation\n=good,f2 -> 2 f\nbad,f2 -> f\n")
    assert main(["reaction", str(folder / "table.csv")]) == 1
    printed = capsys.readouterr()
    good, bad = csv.DictReader(io.StringIO(printed.out))
    reference = 39.04  # W4-11
    assert abs(float(good["predicted"]) - reference) < abs(float(good["dft"]) - reference) / 2
    assert good["reaction"] == "'=good" and "F–F bonds" in good["reasons"]
    assert bad["predicted"] == "" and "bad: unbalanced" in printed.err


def test_predict_takes_the_level_from_orca_and_refuses_others(samples, tmp_path):
    for name, case in (("water", "v5.0_PBE0_D3BJ_H2O"), ("other", "v6.1_B3LYP_H2O"), ("bare", "v4.1_PBE_H2")):
        shutil.copyfile(next((samples / "orca" / case).iterdir()), tmp_path / f"{name}.out")
    (tmp_path / "table.csv").write_text(
        "equation\nwater -> water\nother -> other\nwater -> other\nbare -> bare\n"
    )
    table = predict_reactions(tmp_path / "table.csv")
    assert table.loc[0, ["level", "predicted", "reasons"]].tolist() == ["PBE0/def2-TZVP", 0, ""]
    for failure, words in zip(
        table["failure"][1:], ("no model for", "not PBE0/def2-TZVP", "not D3(BJ)"), strict=True
    ):
        assert words in failure

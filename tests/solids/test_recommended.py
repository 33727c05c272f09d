"""The recommended model for solids: its algebra, its intervals, its domain and its files."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from analysis.planted import planted, planted_table
from coverage_and_agreement import embedded_tables
from sklearn.base import clone
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import DotProduct
from sklearn.model_selection import cross_val_predict

from xcorrect.errors import InputError
from xcorrect.solids.evaluation.dataset import make_dataset
from xcorrect.solids.recommended import correction, estimator
from xcorrect.solids.recommended.correction import Correction
from xcorrect.solids.recommended.description import PORTABLE, describe, element_properties
from xcorrect.solids.recommended.domain import Departure, Domain
from xcorrect.solids.recommended.estimator import RecommendedRegression
from xcorrect.solids.recommended.evidence import fit_posterior, left_out
from xcorrect.solids.recommended.fitting import fit_correction, fit_for_vasp
from xcorrect.solids.recommended.kernel import Kernel
from xcorrect.solids.recommended.models import SHIPPED, correct, read_models
from xcorrect.solids.stability.known_phases import against_known_phases
from xcorrect.tables import parse_formula


def oxygen_shift(table, random):
    oxygen = [counts.get("O", 0) / sum(counts.values()) for counts in map(parse_formula, table["formula"])]
    return -0.5 * np.array(oxygen) + random.normal(0, 0.02, len(table))


@pytest.fixture(scope="module")
def real():
    return make_dataset(embedded_tables("pbe").table)


@pytest.fixture(scope="module")
def model(real):
    return RecommendedRegression().fit(real.rows[::3], real.error[::3]).correction_


@pytest.fixture(scope="module")
def new(real, model):
    """Compounds that the model has not seen, within its domain."""
    rows = real.rows[1::3]
    return rows[model.estimate(rows)["outside"] == ""].head(30)


def test_the_posterior_equals_scikit_learns_gaussian_process():
    random = np.random.default_rng(0)
    X = random.normal(size=(40, 3))
    y = X @ [0.1, -0.2, 0] + random.normal(0, 0.05, 40)
    found = fit_posterior([("linear", X @ X.T)], y, np.zeros(40), np.arange(40) % 2)
    kernel = found.weights["linear"] * DotProduct(0, "fixed")
    plain = GaussianProcessRegressor(kernel, alpha=found.noise[2:], optimizer=None).fit(X[2:], y[2:])
    mean, spread = plain.predict(X[:2], return_std=True)
    residuals, variances = left_out(found.inverse, y, np.arange(2))
    np.testing.assert_allclose([y[:2] - residuals, variances - found.noise[:2]], [mean, spread**2], rtol=1e-6)


def test_every_part_of_the_kernel_is_a_covariance(new):
    described = describe(new)
    for name, part in Kernel(described).parts(described):
        np.testing.assert_allclose(part, part.T, atol=1e-12, err_msg=name)
        assert np.linalg.eigvalsh(part).min() > -1e-9 < 0 < part.trace(), name


def test_the_bond_part_sums_over_both_orders_of_each_pair():
    cells = ["Cl-Na:0.3", "Cl-Cl:0.1 Na-Cl:0.2", "Br-K:0.5"]
    rows = describe(pd.DataFrame({"formula": ["NaCl", "ClNa", "KBr"], "dHf_dft": -2.0, "pair_icobi": cells}))
    sodium, chlorine, potassium, bromine = element_properties()[[11, 17, 19, 35]]

    def kin(one, other):
        return np.exp(-np.abs(one - other).mean())

    unlike = kin(sodium, chlorine)
    crossed = kin(sodium, potassium) * kin(chlorine, bromine) + kin(sodium, bromine) * kin(
        chlorine, potassium
    )
    expected = 0.3 * np.array(
        [0.3 * (1 + unlike**2), 0.2 * (1 + unlike**2) + 0.1 * 2 * unlike, 0.5 * crossed]
    )
    np.testing.assert_allclose(dict(Kernel(rows).parts(rows))["bond"][0], expected)


def test_a_planted_shift_is_found_despite_outliers_and_is_named():
    data = planted(300, oxygen_shift)
    spoiled = data.error[:200] + (np.arange(200) % 20 == 0)
    fitted = RecommendedRegression().fit(data.rows[:200], spoiled)
    assert np.abs(fitted.predict(data.rows[200:]) - data.error[200:]).mean() < 0.022  # the noise gives 0.016
    oxide = data.rows[200:].query("formula.str.endswith('O3')").head(1)
    assert next(iter(fitted.correction_.contributions(oxide))) == "O atoms"


def test_shuffled_targets_give_no_gain(real):
    rows, target = real.rows[:300], np.random.default_rng(0).permutation(real.error[:300])
    predicted = cross_val_predict(clone(RecommendedRegression()), rows, target, cv=3)
    assert np.abs(predicted - target).mean() > 0.98 * np.abs(target - np.median(target)).mean()


def test_an_uncertain_measurement_counts_less():
    data = planted(60, oxygen_shift)
    target = data.error + 0.1 * (np.arange(60) == 0)

    def pull(uncertainty):
        rows = data.rows.assign(dHf_expt_uncertainty=np.r_[uncertainty, np.full(59, 0.01)])
        return RecommendedRegression().fit(rows, target).predict(rows[:1])[0]

    assert pull(0.001) > pull(1.0)


def test_intervals_hold_nine_in_ten_new_measurements():
    data = planted(600, oxygen_shift)
    found = (
        RecommendedRegression().fit(data.rows[:250], data.error[:250]).correction_.estimate(data.rows[250:])
    )
    assert 0.85 < data.table["dHf_expt"][250:].between(found["lower"], found["upper"]).mean() < 0.95


def test_the_reasons_sum_to_the_correction(model, new):
    rows = pd.concat([new.head(5), new.head(1).assign(formula="CeO2"), new.head(1).assign(band_gap=40.0)])
    sums = [sum(model.contributions(rows.iloc[[number]]).values()) for number in range(len(rows))]
    np.testing.assert_allclose(sums, model.predict(rows), atol=1e-10)


def test_a_prediction_depends_on_no_other_row_and_not_on_the_formula_unit(model, new, monkeypatch):
    together = model.estimate(new)
    monkeypatch.setattr(correction, "BATCH", 1)
    doubled = new.assign(formula=[f"({formula})2" for formula in new["formula"]])
    pd.testing.assert_frame_equal(model.estimate(doubled[::-1])[::-1], together)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"formula": "CeO2"}, "unseen element Ce"),
        ({"band_gap": np.nan}, "no band_gap"),
        ({"band_gap": 40.0}, "Band gap far beyond the training range"),
        ({"dHf_r2scan_on_density": 9.0}, "Difference between functionals far beyond the training range"),
    ],
)
def test_outside_the_domain_the_correction_shrinks_and_the_interval_widens(
    model, new, change, cause, monkeypatch
):
    row = new.head(1).assign(**change)
    guarded = model.estimate(row).iloc[0]
    monkeypatch.setattr(Domain, "departures", lambda *_: [Departure(1, "")])
    plain, dft = model.estimate(row).iloc[0], row["dHf_dft"].item()
    assert guarded["outside"] == cause
    assert 0 < (guarded["dHf_pred"] - dft) / (plain["dHf_pred"] - dft) < 1
    assert guarded["lower"] < plain["lower"] and plain["upper"] < guarded["upper"]


@pytest.mark.parametrize("level", ["vasp SCAN", "vasp PBE+U", "gpaw r2SCAN", None])
def test_a_level_without_a_model_stays_uncorrected_and_says_so(new, level):
    found = correct(new.head(2).assign(level=[level, "GPAW  pbe"]), read_models())
    assert (found["dHf_pred"] == found["dHf_dft"]).tolist() == [True, False]
    assert found["outside"].tolist() == [f"no model is validated for {level or 'an unstated level'}", ""]
    assert found["reasons"].iloc[0] == "" and (found["upper"] - found["lower"]).iloc[0] > 0.5


def test_a_row_without_the_other_functionals_stays_uncorrected(model, new):
    found = model.estimate(new.drop(columns=["band_gap", "dHf_r2scan_on_density"]))
    assert (found["dHf_pred"] == new["dHf_dft"]).all()
    assert found["outside"].str.endswith("no dHf_r2scan_on_density, band_gap").all()


def test_the_model_for_vasp_reads_only_what_carries_over(new):
    rows = new.assign(level="vasp PBE")
    pd.testing.assert_frame_equal(
        correct(rows, read_models()), correct(rows[[*PORTABLE, "level"]], read_models())
    )


def test_leaving_out_in_closed_form_is_close_to_a_refit():
    data = planted(150, oxygen_shift)
    groups, outside = [np.array([0, 1]), np.array([1, 2, 3])], np.arange(150) > 3
    found = RecommendedRegression().leave_out(data.rows, data.error, groups, outside)
    for rows, predicted in zip(groups, found, strict=True):
        refit = RecommendedRegression().fit(data.rows.drop(rows), np.delete(data.error, rows))
        np.testing.assert_allclose(predicted, refit.predict(data.rows.iloc[rows]), atol=0.003)


def test_a_table_past_the_limit_is_sampled(monkeypatch):
    monkeypatch.setattr(estimator, "MOST_TRAINING_ROWS", 25)
    assert len(fit_correction(planted(40)).known) == 25


def test_too_small_a_table_gives_no_model():
    with pytest.raises(InputError, match="takes 20 formulas"):
        fit_correction(make_dataset(planted_table(5)))


def test_a_model_survives_its_file_and_a_foreign_file_is_refused(model, new, tmp_path):
    model.write(path := tmp_path / "model.json")
    pd.testing.assert_frame_equal(Correction.read(path).estimate(new), model.estimate(new))
    path.write_text(json.dumps(json.loads(path.read_text()) | {"format": correction.FORMAT + 1}))
    with pytest.raises(InputError, match="needs a newer xcorrect"):
        Correction.read(path)
    for text in ('{"format": 1, "coefficients": []}', "[1]", "3", '{"format'):
        path.write_text(text)
        with pytest.raises(InputError, match="not a fitted model for solids"):
            read_models(tmp_path)


@pytest.mark.parametrize(
    ("version", "expected"),
    [
        (1, [[-0.417165, -0.028973], [-0.151717, 0.09272], [-0.576739, -0.330866]]),
        (2, [[-0.454534, -0.254434], [-0.583717, -0.391302], [-0.945702, -0.752549]]),
    ],
)
def test_a_stored_model_still_gives_its_predictions(version, expected):
    stored = Correction.read(Path(__file__).with_name(f"model_format_{version}.json"))
    rows = stored.known.head(3).assign(level="gpaw PBE", band_gap=1.0)
    np.testing.assert_allclose(stored.estimate(rows)[["dHf_pred", "upper"]], expected, atol=1e-5)
    assert sum(stored.contributions(rows[:1]).values()) == pytest.approx(stored.predict(rows[:1])[0])


@pytest.mark.parametrize("name", ["gpaw_pbe", "gpaw_scan", "vasp_pbe"])
def test_the_shipped_models_are_those_of_the_stored_records(name):
    engine, functional = name.split("_")
    data = make_dataset(embedded_tables(functional).table)
    shipped, level = Correction.read(SHIPPED / f"{name}.json"), f"{engine} {functional.upper()}"
    fresh = fit_for_vasp(data) if engine == "vasp" else fit_correction(data)
    assert shipped.levels == fresh.levels == [level]
    rows = data.rows[::10].assign(level=level)
    np.testing.assert_allclose(shipped.predict(rows), fresh.predict(rows), atol=2e-4)


@pytest.mark.parametrize(
    ("formula", "enthalpy", "verdict"),
    [
        ("MgSiO3", -3.6, "stable"),
        ("Mg3SiO5", -3.19, "undecided"),
        ("Mg3SiO5", -2.9, "unstable"),
        ("MgO", -2.9, "above the known phase"),
    ],
)
def test_stability_against_measured_phases(formula, enthalpy, verdict):
    row = {"formula": formula, "dHf_pred": enthalpy, "lower": enthalpy - 0.05, "upper": enthalpy + 0.05}
    found = against_known_phases(pd.DataFrame([row])).iloc[0]
    assert found["stability"] == verdict
    if formula == "Mg3SiO5":  # forsterite and periclase: -2174 and -601.6 kJ/mol
        assert found["products"] == "Mg2SiO4 + MgO"
        assert found["dHd"] == pytest.approx(enthalpy + (2174 + 601.6) / 96.485 / 9, abs=0.005)

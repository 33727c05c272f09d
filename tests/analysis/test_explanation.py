from functools import partial
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from analysis.planted import planted, planted_table
from hypothesis import given, settings
from hypothesis import strategies as st

from xcorrect.solids.evaluation.dataset import make_dataset
from xcorrect.solids.evaluation.protocols import space_folds
from xcorrect.solids.explanation import dependence
from xcorrect.solids.explanation.dependence import partial_dependence
from xcorrect.solids.explanation.gamma_gam import search_gamma_gam
from xcorrect.solids.explanation.reliable_region import find_reliable_region
from xcorrect.solids.explanation.subgroups import best_selector, decile_conditions, select
from xcorrect.solids.explanation.threshold import find_threshold

FIVE = ("ionicity", "band_gap", "density", "pettifor", "dipole")


def noise(table, random):
    return random.normal(0, 0.1, len(table))


def test_a_planted_threshold_is_recovered():
    data = planted(
        400, lambda table, random: np.where(table["ionicity"] > 0.37, 0.3, 0.1) + noise(table, random) / 2
    )
    step = find_threshold(data, 200, 0).tables["threshold"].iloc[0]
    assert step["low"] < 0.37 < step["high"] < step["low"] + 0.05
    assert step["p_value"] < 0.01
    assert step[["held_out_mae_below", "held_out_mae_above"]].tolist() == pytest.approx([100, 300], abs=10)


def test_noise_has_no_threshold():
    outcome = find_threshold(planted(400, noise), 200, 0)
    assert outcome.tables["threshold"]["p_value"][0] > 0.05
    assert "may be chance" in outcome.note


@settings(max_examples=10)
@given(st.integers(0, 1000))
def test_the_subgroup_search_equals_brute_force(seed):
    random = np.random.default_rng(seed)
    features = pd.DataFrame(
        {"a": random.normal(size=50), "b": random.integers(4, size=50), "c": random.integers(5, size=50)}
    )
    features.loc[::9, "a"] = np.nan
    errors = random.gamma(2, size=50)

    def coverage_times_effect(inside):
        return inside.mean() * (errors.mean() - errors[inside].mean()) if inside.any() else 0

    masks = [condition.holds(features) for condition in decile_conditions(features)]
    best = max(
        coverage_times_effect(np.all(parts, axis=0))
        for size in (1, 2, 3)
        for parts in combinations(masks, size)
    )
    assert coverage_times_effect(select(best_selector(features, errors), features)) == pytest.approx(best)


def test_a_planted_subgroup_is_recovered():
    def error(table, random):
        inside = (table["ionicity"] <= 0.6) & (table["band_gap"] > 0.3) & (table["density"] <= 0.8)
        return np.where(inside, 0.05, 0.3) + noise(table, random) / 10

    data = planted(500, error, FIVE)
    selector = best_selector(data.features, np.abs(data.error))
    assert {(part.feature, part.at_most): part.value for part in selector} == pytest.approx(
        {("ionicity", True): 0.6, ("band_gap", False): 0.3, ("density", True): 0.8}, abs=0.05
    )
    held_out = find_reliable_region(data, 0).tables["subgroups"].set_index("subgroup").loc["held_out"]
    assert held_out["mae_inside"] < 80 and held_out["mae_outside"] > 280


def test_a_subgroup_of_noise_vanishes_when_held_out():
    rows = find_reliable_region(planted(400, noise, FIVE), 0).tables["subgroups"].set_index("subgroup")
    gaps = rows["mae_outside"] - rows["mae_inside"]
    assert gaps["found"] > 15 and gaps["held_out"] < 10


def test_a_fold_is_placed_without_its_own_errors():
    table = planted_table(80, noise, FIVE)
    test = space_folds(make_dataset(table), 0)[3].test
    before = find_reliable_region(make_dataset(table), 0).tables["members"]
    table.loc[test, "dHf_expt"] += np.arange(len(test))
    after = find_reliable_region(make_dataset(table), 0).tables["members"]
    assert before["held_out"][test].equals(after["held_out"][test])
    assert not before["found"].equals(after["found"])


def test_a_planted_partial_dependence_is_recovered():
    def error(table, random):
        mean = 0.1 * np.exp(np.sin(2 * np.pi * table["ionicity"]) + 0.8 * table["band_gap"])
        return random.gamma(8, mean / 8) * random.choice([-1, 1], len(table))

    data = planted(500, error, FIVE)
    outcome = partial_dependence(data)
    assert outcome.tables["impact"]["feature"][:2].tolist() == ["ionicity", "band_gap"]
    assert outcome.tables["impact"]["impact"][:3].tolist() == pytest.approx(
        [0.5**0.5, 0.8 / 12**0.5, 0], abs=0.06
    )
    curve = outcome.tables["dependence"].query("feature == 'ionicity'")
    truth = np.sin(2 * np.pi * curve["value"]) - np.sin(2 * np.pi * data.features["ionicity"]).mean()
    assert (curve["effect"] - truth).abs().mean() < 0.06
    assert (curve["low"][truth > 0.3] > 0).all() and (curve["high"][truth < -0.3] < 0).all()
    idle = outcome.tables["dependence"].query("feature in ('density', 'pettifor', 'dipole')")
    assert ((idle["low"] < 0) & (idle["high"] > 0)).mean() > 0.9
    assert "constant or empty: icohp_mean" in outcome.note


def test_an_error_of_zero_does_not_break_the_gamma_model():
    table = planted_table(60, varying=FIVE)
    table.loc[:5, "dHf_expt"] = table["dHf_dft"]
    assert np.isfinite(partial_dependence(make_dataset(table)).tables["dependence"]["effect"]).sum() == 300


def test_a_gam_that_never_converges_is_reported(monkeypatch):
    monkeypatch.setattr(dependence, "search_gamma_gam", partial(search_gamma_gam, iterations=1))
    outcome = partial_dependence(planted(60, noise, FIVE))
    assert "no GAM converged" in outcome.note and "1e+03 (did not converge)" in outcome.note
    assert outcome.tables["dependence"].empty and len(outcome.tables["penalties"]) == 11


def test_every_candidate_diverging_gives_no_model_and_no_crash():
    X = np.random.default_rng(0).uniform(size=(40, 2))
    gam, attempts = search_gamma_gam(
        X, np.where(X[:, 0] > 0.5, 1e300, 1e-300), penalties=[1, 10], iterations=20
    )
    assert gam is None
    assert [attempt.outcome for attempt in attempts] == ["diverged", "diverged"]

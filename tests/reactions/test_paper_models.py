import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import minimize
from sklearn.ensemble import RandomForestClassifier
from sklearn.inspection import permutation_importance as plain_importance
from sklearn.linear_model import QuantileRegressor, Ridge
from sklearn.model_selection import cross_val_score
from sklearn.utils.estimator_checks import check_estimator_cloneable, check_fit_idempotent

from xcorrect.reactions.absolute_fit import fit_absolute
from xcorrect.reactions.evaluation import evaluate
from xcorrect.reactions.forest import TREES, out_of_bag_accuracy
from xcorrect.reactions.importance import permutation_importance
from xcorrect.reactions.levels import TERMS, Level
from xcorrect.reactions.linear import LOSSES, SOLVERS, TermRegression
from xcorrect.reactions.metrics import errors, percent_weights
from xcorrect.reactions.protocols import splits
from xcorrect.reactions.routed import RoutedRegression
from xcorrect.reactions.table import at_level

MINIX, SVP = Level("PBE", "MINIX"), Level("PBE", "def2-SVP")


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize("loss", LOSSES)
def test_planted_weights_are_found_and_dispersion_keeps_weight_one(loss, solver):
    terms = np.random.default_rng(0).normal(size=(60, 3))
    model = TermRegression(loss, solver).fit(terms, terms @ [1.1, 0.9, 1] + 0.05)
    assert [*model.coef_, model.intercept_] == pytest.approx([1.1, 0.9, 0.05], abs=2e-3)


@pytest.mark.parametrize("loss", ["mae", "mape"])
def test_the_exact_solver_reaches_the_linear_programmes_optimum(small_arrays, loss):
    terms, reference, _ = small_arrays
    weights = percent_weights(reference) if loss == "mape" else np.ones(len(terms))
    programme = QuantileRegressor(alpha=0).fit(terms[:, :-1], reference - terms[:, -1], weights)
    optimum = weights @ np.abs(programme.predict(terms[:, :-1]) + terms[:, -1] - reference)
    ours = TermRegression(loss).fit(terms, reference).predict(terms)
    assert weights @ np.abs(ours - reference) == pytest.approx(optimum, rel=1e-6)


@given(st.integers(0, 10**6), st.integers(1, 30), st.floats(1e-3, 1e3))
def test_no_descent_improves_a_penalised_fit(seed, rows, penalty):
    generator = np.random.default_rng(seed)
    design, target, weights = (
        generator.normal(size=(rows, 3)),
        generator.normal(size=rows),
        generator.random(rows),
    )

    def loss(b):
        return weights @ np.abs(target - design @ b) + penalty * b @ b / 2

    found = fit_absolute(design, target, weights, np.full(3, penalty))
    assert loss(found) <= minimize(loss, found, method="Nelder-Mead").fun + 1e-6


def test_the_squared_loss_is_ridge_regression_towards_dft():
    generator = np.random.default_rng(1)
    terms, reference = generator.normal(size=(40, 4)), generator.normal(size=40)
    ridge = Ridge(40 * 0.3).fit(terms[:, :-1], reference - terms.sum(axis=1))
    assert TermRegression("squared", l2=0.3).fit(terms, reference).coef_ == pytest.approx(ridge.coef_ + 1)


@pytest.mark.parametrize("solver", SOLVERS)
def test_a_zero_reference_and_a_constant_term_break_nothing(small_arrays, solver):
    terms, reference = small_arrays[0] * [1, 1, 1, 1, 1, 0, 1], np.r_[0, small_arrays[1][1:]]
    model = TermRegression("mape", solver, fit_intercept=False).fit(terms, reference)
    assert (
        np.isfinite(errors(model.predict(terms), reference, small_arrays[2])["mape"])
        and model.intercept_ == 0
    )


def test_it_is_a_scikit_learn_estimator(small_arrays):
    check_estimator_cloneable("TermRegression", TermRegression())
    check_fit_idempotent("TermRegression", TermRegression())
    assert cross_val_score(TermRegression(), *small_arrays[:2], cv=3).shape == (3,)


@pytest.mark.filterwarnings("ignore:Some inputs do not have OOB")
def test_one_forest_gives_scikit_learns_out_of_bag_scores(small_arrays):
    terms, _, classes = small_arrays
    forest = RandomForestClassifier(TREES[0], random_state=0).fit(terms, classes)
    smaller = RandomForestClassifier(TREES[-1], random_state=0, oob_score=True).fit(terms, classes)
    assert out_of_bag_accuracy(forest, terms, classes)[TREES[-1], None] == smaller.oob_score_


def test_importance_agrees_with_scikit_learns(small_arrays):
    terms, _, classes = small_arrays
    forest = RandomForestClassifier(5, random_state=0).fit(terms, classes)
    ours = permutation_importance(forest, terms, classes, 0).query("score == 'accuracy'")["importance"]
    plain = plain_importance(forest, terms, classes, n_repeats=15, random_state=0).importances_mean
    assert list(ours) == pytest.approx(plain, abs=0.02)


def test_the_papers_in_sample_figures_are_reached_without_losing_mae(orca_terms):
    rows = at_level(orca_terms, MINIX)
    terms, reference = rows[list(TERMS)].to_numpy(), rows["reference"]
    model = RoutedRegression().fit(terms, reference, rows["superset"])
    full = errors(model.library_["FULL"].predict(terms), reference, rows["subset"])
    routed = errors(model.predict(terms), reference, rows["subset"])
    assert full["mape"] <= 146 and full["mae"] < 18.3 and routed["mape"] <= 86 and routed["mae"] < 18.3
    used, favourite, vote = model.route(terms)
    assert (used == np.where(vote >= 0.7, favourite, "FULL")).all() and 0 < (used == "FULL").sum() < len(used)


def test_classes_come_from_the_table_and_need_enough_reactions(small_arrays):
    terms, reference, _ = small_arrays
    classes = np.array(["mine"] * 100 + ["rare"] * 5 + [""] * (len(terms) - 105))
    assert list(RoutedRegression().fit(terms, reference, classes).library_) == ["FULL", "mine"]
    assert RoutedRegression().fit(terms[:5], reference[:5]).predict(terms) == pytest.approx(terms.sum(axis=1))


def test_folds_hold_out_each_reaction_once_and_whole_subsets(orca_terms):
    parts = list(splits(orca_terms, MINIX, 0))
    for protocol, count in (("random", 5), ("by_subset", 10)):
        folds = [split for split in parts if split.protocol == protocol]
        assert (
            len(folds) == count and len({name for split in folds for name in split.test["reaction"]}) == 1505
        )
        assert all(len(split.train) + len(split.test) == 1505 for split in folds)
    for split in folds:
        tested = set(split.test["subset"])
        assert tested.isdisjoint(split.train["subset"]) and ("BH76" in tested) == ("BH76RC" in tested)


def test_held_out_references_reach_no_model(small_terms):
    split = next(split for split in splits(small_terms, SVP, 0) if split.protocol == "by_subset")
    altered = split._replace(test=split.test.assign(reference=1e3))
    first, second = (evaluate([each], RoutedRegression())["predictions"] for each in (split, altered))
    assert first["predicted"].equals(second["predicted"])
    assert first.loc[first["model"] == "rf_lr", "vote"].between(1 / 3, 1).all()

import numpy as np
import pytest
from analysis.planted import planted
from hypothesis import given
from hypothesis import strategies as st
from pygam import LinearGAM, s
from pygam.terms import TermList
from sklearn.compose import TransformedTargetRegressor
from sklearn.ensemble import RandomForestRegressor
from sklearn.impute import SimpleImputer
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import Ridge
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler
from sklearn.tree import DecisionTreeRegressor
from sklearn.utils.estimator_checks import check_estimator

from xcorrect.solids.models.catalogue import MODELS
from xcorrect.solids.models.kernel import solve_shifted
from xcorrect.solids.models.scaling import Standardiser
from xcorrect.solids.models.trees import grow_tree, predict_tree
from xcorrect.solids.models.tuning import candidates

TUNED = [name for name in MODELS if name != "recommended"]
LEARNERS = [name for name in TUNED if name != "elemental"]


def curved(rows, columns=4, seed=0):
    random = np.random.default_rng(seed)
    X = random.normal(size=(rows, columns))
    return X, np.sin(2 * X[:, 0]) + X[:, 1] + random.normal(3, 0.3, rows)


def test_the_grids_are_as_large_as_documented():
    sizes = {name: len(candidates(MODELS[name].build().default_grid)) for name in TUNED}
    assert sizes == {"elemental": 13, "linear": 13, "gam": 11, "krr_rbf": 81, "krr_laplacian": 81, "rfr": 4}
    assert min(MODELS["rfr"].build().default_grid["n_estimators"]) >= 100


@pytest.mark.parametrize("name", TUNED)
def test_models_are_scikit_learn_estimators(name):
    small = {"alpha": [0.01, 0.1], "gamma": [0.1], "n_estimators": [5], "lam": [1, 10]}
    grid = {key: small[key] for key in MODELS[name].build().default_grid if key in small}
    results = check_estimator(MODELS[name].build(grid=grid, cv=2), on_fail=None, on_skip=None)
    assert len(results) > 30
    assert [(r["check_name"], r["exception"]) for r in results if r["status"] == "failed"] == []


def test_scaling_equals_scikit_learns():
    X, _ = curved(60)
    X[::7, 1], X[:, 2] = np.nan, 0.1
    plain = make_pipeline(SimpleImputer(strategy="median"), MinMaxScaler(clip=True), StandardScaler())
    np.testing.assert_allclose(
        Standardiser().fit(X[:30]).transform(X), plain.fit(X[:30]).transform(X), atol=1e-12
    )


@pytest.mark.parametrize("name", ["linear", "krr_rbf", "krr_laplacian"])
def test_search_equals_grid_search_cv(name):
    X, y = curved(90)
    grid = {key: values[::3] for key, values in MODELS[name].build().default_grid.items()}
    model = Ridge() if name == "linear" else KernelRidge(kernel=name.removeprefix("krr_"))
    centred = TransformedTargetRegressor(model, transformer=StandardScaler(with_std=False))
    plain = GridSearchCV(
        make_pipeline(Standardiser(), centred),
        {f"transformedtargetregressor__regressor__{key}": values for key, values in grid.items()},
        scoring="neg_mean_absolute_error",
        cv=KFold(5, shuffle=True, random_state=0),
    ).fit(X[:70], y[:70])
    ours = MODELS[name].build(grid=grid).fit(X[:70], y[:70])
    np.testing.assert_allclose(
        sorted(ours._errors(X[:70], y[:70], None, grid)),
        sorted(-plain.cv_results_["mean_test_score"]),
        rtol=1e-6,
    )
    np.testing.assert_allclose(ours.predict(X[70:]), plain.predict(X[70:]), atol=1e-8)


@pytest.mark.parametrize("lam", [0.1, 30, 1e4])
def test_gam_equals_pygam(lam):
    """This also fails if pyGAM cannot fit with the installed scipy, as has happened with scipy 1.14."""
    X, y = curved(150)
    new = X[120:].clip(X[:120].min(axis=0), X[:120].max(axis=0))
    ours = MODELS["gam"].build(grid={"lam": [lam]}).fit(X[:120], y[:120])
    terms = [s(n, n_splines=10, penalties=["derivative", "l2"], lam=[lam, 0.01]) for n in range(X.shape[1])]
    plain = LinearGAM(TermList(*terms)).fit(X[:120], y[:120])
    np.testing.assert_allclose(ours.predict(new), plain.predict(new), atol=1e-5)


def test_gam_does_not_fit_the_rounding_of_shares_that_sum_to_one():
    random = np.random.default_rng(0)
    shares = random.dirichlet([1, 1, 1, 0.2], 80).round(4)
    shares = shares[shares[:, 3].argsort()]
    ours = MODELS["gam"].build(grid={"lam": [100]}).fit(shares[:-3], random.normal(0, 0.1, 77))
    assert np.abs(ours.predict(shares[-3:])).max() < 0.3


@given(st.integers(1, 60), st.integers(1, 70), st.integers(0, 1000))
def test_shifted_systems_are_solved_at_any_rank(size, rank, seed):
    random = np.random.default_rng(seed)
    root, target = random.normal(size=(size, rank)), random.normal(size=size)
    matrix, shifts = root @ root.T, np.array([1.0, 1e-3, 10.0])
    for shift, solution in zip(shifts, solve_shifted(matrix, target, shifts), strict=True):
        np.testing.assert_allclose(matrix @ solution + shift * solution, target, atol=1e-6)


@given(st.integers(1, 6), st.integers(0, 1000), st.booleans())
def test_a_tree_equals_scikit_learns(leaf, seed, tied):
    X, y = curved(80, seed=seed)
    X = X.round(0 if tied else 3)
    weights = np.random.default_rng(seed).poisson(1, len(y)).astype(float)
    columns = np.ascontiguousarray(X.T)
    ranked = np.argsort(columns, axis=1).astype(np.uint32)
    ours = predict_tree(grow_tree(columns, ranked, y, weights, 4, leaf, seed), X)
    plain = DecisionTreeRegressor(min_samples_leaf=leaf).fit(X, y, sample_weight=weights).predict(X)
    # Two features that part a node's rows alike may differ on rows that the tree never saw.
    np.testing.assert_allclose(ours[weights > 0], plain[weights > 0], atol=1e-10)


@pytest.mark.parametrize(("share", "leaf"), [(1 / 3, 1), (1.0, 3)])
def test_the_forest_is_as_accurate_as_scikit_learns(share, leaf):
    X, y = curved(900, columns=9)
    ours = MODELS["rfr"].build(grid={"max_features": [share], "min_samples_leaf": [leaf]})
    plain = RandomForestRegressor(max_features=share, min_samples_leaf=leaf, random_state=0)
    errors = [
        np.abs(model.fit(X[:300], y[:300]).predict(X[300:]) - y[300:]).mean() for model in (ours, plain)
    ]
    assert errors[0] == pytest.approx(errors[1], rel=0.04)


def test_elemental_corrections_recover_planted_shifts():
    fractions = planted(200).fractions
    shifts = np.random.default_rng(1).normal(0, 0.3, fractions.shape[1])
    model = MODELS["elemental"].build().fit(fractions.to_numpy(), fractions.to_numpy() @ shifts)
    np.testing.assert_allclose(model.predict(np.eye(len(shifts))), shifts, atol=1e-3)


@pytest.mark.parametrize("name", LEARNERS)
def test_real_targets_give_a_gain_and_shuffled_ones_none(name):
    X, y = curved(500)

    def over_the_mean(target):
        predicted = MODELS[name].build().fit(X[:150], target[:150]).predict(X[150:])
        return np.abs(predicted - target[150:]).mean() / np.abs(target[:150].mean() - target[150:]).mean()

    assert over_the_mean(y) < 0.7
    assert over_the_mean(np.random.default_rng(0).permutation(y)) > 0.98


@pytest.mark.parametrize("name", LEARNERS)
def test_empty_constant_and_nearly_constant_features_do_no_harm(name):
    X, y = curved(120, columns=5)
    X[:, 2], X[:, 3], X[:, 4] = np.nan, 0.1, 0
    X[0, 4], X[100:, 3:] = 1e-9, 0.5
    predicted = MODELS[name].build().fit(X[:100], y[:100]).predict(X[100:])
    assert np.abs(predicted - y[100:]).mean() < y.std()

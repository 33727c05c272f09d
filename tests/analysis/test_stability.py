import numpy as np
import pandas as pd
import pytest
from analysis.planted import planted, planted_table
from hypothesis import given
from hypothesis import strategies as st
from pymatgen.core import Composition
from scipy.optimize import linprog
from sklearn.kernel_ridge import KernelRidge

from xcorrect.solids.evaluation.dataset import make_dataset
from xcorrect.solids.evaluation.protocols import space_folds
from xcorrect.solids.feature_names import FEATURES
from xcorrect.solids.models.catalogue import MODELS
from xcorrect.solids.models.scaling import Standardiser
from xcorrect.solids.stability.decomposition import decompositions
from xcorrect.solids.stability.hull import Phase, decompose, tie_lines
from xcorrect.solids.stability.left_out import leave_out, left_out_errors
from xcorrect.solids.summaries.classes import FAMILIES, USES_HUBBARD_U, belongs
from xcorrect.sources.bartel import read_bartel

CHOICES = {
    "elemental": {"alpha": 0.01},
    "krr_laplacian": {"gamma": 0.05, "alpha": 0.1},
    "rfr": {"max_features": 1.0, "min_samples_leaf": 1, "n_estimators": 10},
    "recommended": {},
}


def phase(formula, enthalpy, name=None):
    return Phase(name or formula, Composition(formula).fractional_composition, enthalpy)


def hyperparameters(model):
    rows = [("chemical_space", fold, *choice) for fold in range(10) for choice in CHOICES[model].items()]
    return pd.DataFrame(rows, columns=["protocol", "split", "parameter", "value"])


def from_enthalpies(formulas, enthalpies):
    columns = {"compound": formulas, "formula": formulas, "dHf_dft": enthalpies, "dHf_expt": enthalpies}
    return make_dataset(pd.DataFrame(columns | dict.fromkeys(FEATURES, 0.0)))


@pytest.fixture(scope="module")
def bartel(mirror):
    table = read_bartel(mirror / "CJBartel" / "compmatscipy")
    return table, from_enthalpies(table["formula"], table["dHf"])


def test_bartels_decomposition_enthalpies_are_reproduced(bartel):
    table, data = bartel
    ours = (
        decompositions(data, "dft").tables["decomposition"].merge(table, on="formula", suffixes=("", "_his"))
    )
    apart = ours[(ours["dHd"] - ours["dHd_his"]).abs() > 1e-3]
    assert len(ours) == 1012
    # His CrBr2 has a competitor that his file lacks, and his W2C leaves out the WC that it has.
    assert dict(zip(apart["formula"], apart["products"], strict=True)) == {
        "Br2Cr1": "Br + Cr",
        "C1W2": "C1W1 + W",
    }


def test_classes_have_the_papers_counts_and_the_materials_projects_u(bartel, vasp_reference):
    compounds = bartel[1].table.set_index("formula")
    assert compounds["elements"].value_counts().to_dict() == {2: 714, 3: 270, 4: 28}
    assert belongs(compounds, FAMILIES["diatomic element"]).sum() == 528
    # The paper lost one of the 1012 compounds.
    assert belongs(compounds, FAMILIES["alkali or alkaline earth"]).sum() in (314, 315)
    used = pd.read_csv(vasp_reference / "solids_vasp.csv", index_col="formula")["mp_uses_hubbard_u"].dropna()
    assert belongs(compounds, USES_HUBBARD_U["MP"])[used.index].tolist() == used.tolist()


def test_the_three_types_by_hand():
    phases = [phase("CaO", -3.0), phase("TiO2", -3.0), phase("CaTiO3", -3.2), phase("CaO2", -1.9)]
    assert decompose(phases[1], phases) == (pytest.approx(-3.0), 1, True, "O + Ti")
    assert decompose(phases[2], phases) == (pytest.approx(-0.2), 2, True, "CaO + TiO2")
    assert decompose(phases[3], phases) == (pytest.approx(0.1), 3, False, "CaO + O")
    edges = {frozenset(end.name for end in ends) for ends in tie_lines([phases[0], phases[3]], ["Ca", "O"])}
    assert edges == {frozenset({"Ca", "CaO"}), frozenset({"CaO", "O"})}


def test_a_compound_never_decomposes_into_its_own_polymorph():
    phases = [phase("TiO2", -3.0), phase("Ti2O4", -2.9), phase("TiO", -2.7)]
    assert decompose(phases[0], phases) == (pytest.approx(-1.2), 3, True, "O + TiO")
    assert decompose(phases[1], phases) == (pytest.approx(-1.1), 3, False, "O + TiO")


def test_phases_that_share_a_name_keep_their_own_energies():
    phases = [phase("FeO", -1.5, "same"), phase("Fe2O3", -1.7, "same"), phase("Fe3O4", -1.5, "same")]
    assert decompose(phases[2], phases).enthalpy == pytest.approx(-1.5 + (2 * 1.5 + 5 * 1.7) / 7)


@given(st.integers(2, 4), st.integers(1, 12), st.integers(0, 1000))
def test_the_hull_equals_a_linear_programme(size, count, seed):
    random = np.random.default_rng(seed)
    amounts = random.integers(0, 4, (count, size))
    amounts[0] += 1
    amounts = amounts[(amounts > 0).sum(axis=1) > 1]
    shares, enthalpies = amounts / amounts.sum(axis=1, keepdims=True), random.uniform(-2, 0.3, len(amounts))
    phases = [
        phase(dict(zip(["Li", "Fe", "P", "O"], row, strict=False)), value, "x")
        for row, value in zip(amounts, enthalpies, strict=True)
    ]
    rivals = ~np.isclose(shares, shares[0]).all(axis=1)
    best = linprog(
        [*enthalpies[rivals], *[0] * size], A_eq=np.vstack([shares[rivals], np.eye(size)]).T, b_eq=shares[0]
    )
    assert decompose(phases[0], phases).enthalpy == pytest.approx(enthalpies[0] - best.fun, abs=1e-8)


def test_a_space_holds_its_subspaces():
    data = from_enthalpies(["CaO", "CaTi", "CaTiO3", "CoO", "TiO2"], [-1.0] * 5)
    assert data.space("Ca-Ti-O").tolist() == [0, 1, 2, 4]
    assert data.space("C-O").tolist() == []


@pytest.mark.parametrize("kernel", ["rbf", "laplacian"])
def test_the_closed_form_equals_a_refit(kernel):
    data = planted(80)
    X, y, groups = data.features.to_numpy(), data.error, [np.array([3]), np.array([3, 10, 11, 40])]
    estimator = MODELS[f"krr_{kernel}"].build(grid={"gamma": [0.02], "alpha": [0.01]})
    scaled = Standardiser().fit(np.delete(X, groups[1], 0)).transform(X)
    for rows, predicted in zip(groups, leave_out(estimator, X, y, groups), strict=True):
        rest = np.delete(y, rows)
        plain = KernelRidge(0.01, kernel=kernel, gamma=0.02).fit(
            np.delete(scaled, rows, 0), rest - rest.mean()
        )
        np.testing.assert_allclose(predicted, plain.predict(scaled[rows]) + rest.mean(), atol=1e-9)


@pytest.mark.parametrize("model", CHOICES)
def test_no_member_of_a_left_out_space_reaches_its_fit(model):
    table = planted_table(250)
    data = make_dataset(table)
    system = max(data.table["system"], key=lambda system: len(data.space(system)))
    members = data.space(system)
    assert data.table["system"][members].nunique() == 3

    def first_prediction(rows):
        spoiled = table.copy()
        spoiled.loc[rows, "dHf_expt"] += 5
        spoiled.loc[rows[1:], list(FEATURES)] *= 100
        return left_out_errors(make_dataset(spoiled), model, {system: members}, hyperparameters(model), 0)[
            system
        ][0]

    untouched = first_prediction([])
    assert first_prediction(members) == pytest.approx(untouched, abs=1e-9)
    assert first_prediction(np.delete(np.arange(250), members)[::2]) != pytest.approx(untouched, abs=1e-3)


def test_a_system_takes_the_hyperparameters_of_its_own_fold():
    data = planted(60)
    chosen = hyperparameters("elemental")
    chosen.loc[chosen["split"] == 4, "value"] = 1e12  # shrinks every correction to nothing
    errors = left_out_errors(data, "elemental", {s: data.space(s) for s in data.table["system"]}, chosen, 0)
    shrunk = {system for system, values in errors.items() if np.abs(values).max() < 1e-9}
    assert shrunk == set(data.table["system"][space_folds(data, 0)[4].test])


def test_elemental_corrections_cancel_between_compounds():
    """They do so only if one fit predicts the compound and all its competitors."""
    data = planted(150)
    raw = decompositions(data, "dft").tables["decomposition"]
    corrected = decompositions(data, "elemental", hyperparameters("elemental")).tables["decomposition"]
    between = (raw["type"] == 2) & (raw["products"] == corrected["products"])
    assert between.sum() >= 3
    np.testing.assert_allclose(corrected["dHd"][between], raw["dHd"][between], atol=2e-6)
    assert (corrected["dHf"] - raw["dHf"])[between].abs().min() > 0.01

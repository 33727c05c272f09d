"""Tables, claims and figures, from a folder laid out as the workflow does."""

import numpy as np
import pandas as pd
import pytest
from analysis.planted import planted_table

from xcorrect.claims import agrees, judge
from xcorrect.figures.solids import accuracy, explanation
from xcorrect.figures.solids.hull import hull
from xcorrect.figures.style import panels, save
from xcorrect.solids.evaluation.dataset import read_dataset
from xcorrect.solids.evaluation.held_out import evaluate
from xcorrect.solids.explanation.dependence import partial_dependence
from xcorrect.solids.explanation.reliable_region import find_reliable_region
from xcorrect.solids.explanation.threshold import find_threshold
from xcorrect.solids.models.catalogue import MODELS
from xcorrect.solids.stability.decomposition import decompositions
from xcorrect.solids.summaries.paper import paper_against_here
from xcorrect.solids.summaries.results import Results
from xcorrect.solids.summaries.tables import TABLES, joined
from xcorrect.tables import read_csv, write_csv

HULLS = ["Ti-O", "Ca-Ti-O", "Ca-Ti-O-F", "U-Xe"]
METHODS = ("expt", "dft", "elemental", "krr_laplacian")


def analyse(table, folder):
    write_csv(table, folder / "table.csv")
    data = read_dataset(folder / "table.csv")
    outcomes = {f"models/{model}": evaluate(data, model, 3, 0) for model in MODELS}
    write_csv(pd.concat(o.tables["predictions"] for o in outcomes.values()), folder / "predictions.csv")
    for method in METHODS:
        chosen = outcomes[f"models/{method}"].tables["hyperparameters"] if method in MODELS else None
        outcomes[f"stability/{method}"] = decompositions(data, method, chosen, 0, HULLS)
    outcomes["explanation/dependence"] = partial_dependence(data)
    outcomes["explanation/threshold"] = find_threshold(data, 100, 0)
    outcomes["explanation/subgroups"] = find_reliable_region(data, 0)
    for step, outcome in outcomes.items():
        paths = {name: f"{folder}/explanation/{name}.csv" for name in outcome.tables}
        paths |= {"decomposition": f"{folder}/{step}.csv", "spaces": f"{folder}/{step}.spaces.csv"}
        outcome.write(paths | {"note": f"{folder}/{step}.txt"}, folder / "log")
    return Results(folder / "table.csv", METHODS)


def table_of(rows):
    table = planted_table(rows, varying=("ionicity", "band_gap", "density")).assign(dipole=np.nan)
    table.loc[:2, "formula"] = ["Ti3O7", "Ca3O4", "CaTi2O5"][:rows]
    return table


@pytest.fixture(scope="module")
def full(tmp_path_factory):
    return analyse(table_of(50), tmp_path_factory.mktemp("full") / "pbe")


@pytest.fixture(scope="module", params=[("pbe", 0), ("scan", 0), ("pbe", 1), ("scan", 12)], ids=str)
def small(request, tmp_path_factory):
    name, rows = request.param
    return analyse(table_of(rows), tmp_path_factory.mktemp("small") / name)


def test_table_2_follows_from_the_predictions(full):
    rows = full.read("predictions").query("model == 'rfr' and protocol == 'random'").merge(full.read("table"))
    reported = joined("models", [full]).query("protocol == 'random'").set_index("method")
    for method, column in (("rfr", "dHf_pred"), ("dft", "dHf_dft")):
        maes = [1000 * (part[column] - part["dHf_expt"]).abs().mean() for _, part in rows.groupby("split")]
        expected = [3, np.median(maes), np.std(maes, ddof=1)]
        assert reported.loc[method, ["splits", "mae_median", "mae_std"]].tolist() == pytest.approx(
            expected, abs=0.01
        )


def test_breakdowns_add_up_and_errors_are_experiment_minus_dft(full):
    table = full.read("table")
    error = 1000 * (table["dHf_expt"] - table["dHf_dft"])
    parts = {
        "sizes": "compounds != 'all'",
        "hubbard_u": "database == 'MP'",
        "ionicity": "origin == 'found' and family == 'all'",
    }
    for name, query in parts.items():
        rows = joined(name, [full]).query(f"method == 'dft' and {query}")
        assert len(rows) == 2 and rows["n"].sum() == 50
        assert np.average(rows["me"], weights=rows["n"]) == pytest.approx(error.mean(), abs=0.01)
    counts = joined("stability", [full]).set_index("method")
    assert counts.filter(like="stable").sum(axis=1).to_dict() == dict.fromkeys(METHODS[1:], 50)


def test_claims_hold_fail_or_are_untestable(full):
    claims = {claim.claim: claim for claim in paper_against_here(full)}
    assert claims["MAE of PBE, all compounds (meV/atom)"].verdict == "holds"  # 200 are planted
    assert claims["Median held-out MAE of ridge (meV/atom)"].verdict == "fails"  # 24 are planted
    assert claims["MAE of PBE, quaternary (meV/atom)"].verdict == "untestable"
    assert all(claim.verdict == "untestable" for claim in claims.values() if claim.n < 10)


def test_verdicts():
    verdicts = [
        judge("", "", "", n, agrees(here, 100, 0.2)).verdict
        for n, here in [(10, 119), (10, 79), (9, 100), (99, np.nan)]
    ]
    assert verdicts == ["holds", "fails", "untestable", "untestable"]


def test_a_small_table_gets_messages_and_the_other_steps_still_run(small):
    tables = {name: joined(name, [small]) for name in TABLES}
    notes, rows = tables["notes"].set_index("step")["note"], len(small.compounds)
    assert "takes 20 formulas" in notes["models/rfr"] and f"the table has {rows} in" in notes["models/rfr"]
    assert notes["explanation/dependence"].startswith("No partial dependence")
    assert notes["explanation/threshold"].startswith("No ionicity threshold")
    assert notes["explanation/subgroups"].startswith("No subgroup")
    assert tables["models"].empty
    assert len(small.read("stability/dft")) == tables["sizes"].query("compounds == 'all'")["n"].sum() == rows
    verdicts = {claim.verdict for claim in paper_against_here(small) if "forest" in claim.claim}
    assert verdicts == {"untestable"}


def all_figures(all_results):
    return [
        accuracy.parity(all_results, "rfr"),
        accuracy.error_against_error(all_results, "rfr"),
        accuracy.violins(all_results),
        explanation.impact(all_results),
        explanation.reliable_region(all_results, "rfr"),
        explanation.dependence(all_results, "ionicity"),
        explanation.error_against_feature(all_results, "ionicity"),
        *(hull(all_results, system) for system in HULLS[:3]),
    ]


def texts(figure):
    return " ".join(text.get_text() for axes in figure.axes for text in axes.texts).replace("\n", " ")


def test_figures_carry_their_numbers(full):
    figures = all_figures([full])
    assert all(len(numbers) for _, numbers in figures)
    figure, numbers = figures[0]
    np.testing.assert_allclose(figure.axes[0].collections[1].get_offsets(), numbers[["dHf_expt", "dHf_rfr"]])
    first = (
        full.read("predictions").query("model == 'rfr' and protocol == 'random'").groupby("compound").first()
    )
    np.testing.assert_allclose(numbers["dHf_rfr"], first["dHf_pred"][numbers["compound"]], atol=1e-9)
    assert "dos_f is constant or empty" in texts(explanation.dependence([full], "dos_f")[0])
    assert "dipole is empty" in texts(explanation.error_against_feature([full], "dipole")[0])
    assert "no measured compound within U-Xe" in texts(hull([full], "U-Xe")[0])


def test_a_binary_hull_shows_each_method_at_its_own_enthalpies(full):
    figure, numbers = hull([full], "Ti-O")
    dots = [dots for dots in figure.axes[0].collections if not dots.get_label().startswith("_")]
    assert [each.get_label() for each in dots] == list(map(full.method_label, full.hull_methods))
    for method, each in zip(full.hull_methods, dots, strict=True):
        stable = numbers[numbers["stable"] & numbers["method"].eq(method)]
        np.testing.assert_allclose(each.get_offsets()[:, 1], stable["dHf"])


def test_a_figure_that_cannot_be_drawn_says_why(small):
    for figure, numbers in all_figures([small]):
        assert len(numbers) or "he table has" in texts(figure)


def test_a_figure_is_saved_reproducibly_and_text_stays_text(tmp_path):
    for name in ("one", "other"):
        figure, axes = panels()
        axes[0, 0].set_title(r"$\broken{$")
        save(figure, pd.DataFrame({"compound": ["=1+1"]}), tmp_path / name)
    for suffix in ("pdf", "png", "csv"):
        assert (tmp_path / f"one.{suffix}").read_bytes() == (tmp_path / f"other.{suffix}").read_bytes()
    assert "'=1+1" in (tmp_path / "one.csv").read_text()
    assert read_csv(tmp_path / "one.csv")["compound"][0] == "=1+1"

"""The paper's tables for one set of results, in long form. Errors are in meV/atom."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import pandas as pd

from xcorrect.solids.evaluation.dataset import MEV
from xcorrect.solids.models.catalogue import MODELS
from xcorrect.solids.summaries.classes import (
    FAMILIES,
    PAPER_IONICITY,
    SIZES,
    USES_HUBBARD_U,
    belongs,
    size_class,
)
from xcorrect.solids.summaries.results import Results


def model_errors(results: Results) -> pd.DataFrame:
    """Table 2: the median and standard deviation of the test sets' MAEs; MAE, ME and coverage over all."""
    rows = []
    for (protocol, method), part in results.held_out.groupby(["protocol", "method"], sort=False):
        maes = part.groupby("split")["absolute"].mean()
        pooled = part["absolute"].mean(), part["error"].mean(), round(part["covered"].mean(), 4)
        rows.append((protocol, method, len(results.compounds), len(maes), maes.median(), maes.std(), *pooled))
    table = pd.DataFrame(
        rows, columns=["protocol", "method", "n", "splits", "mae_median", "mae_std", "mae", "me", "coverage"]
    )
    return table.sort_values("protocol", ascending=False, kind="stable")


def errors_by_size(results: Results) -> pd.DataFrame:
    sizes = size_class(results.compounds)
    groups = {("all",): sizes.notna()} | {(size,): sizes == size for size in SIZES.values()}
    return _by_group(results, ["compounds"], groups)


def errors_by_hubbard_u(results: Results) -> pd.DataFrame:
    """Table 3."""
    groups: dict[tuple[str, bool], pd.Series] = {}
    for database, test in USES_HUBBARD_U.items():
        uses = belongs(results.compounds, test)
        groups |= {(database, True): uses, (database, False): ~uses}
    return _by_group(results, ["database", "uses_u"], groups)


def errors_by_ionicity(results: Results) -> pd.DataFrame:
    """Each family on both sides of the threshold found here, and of the paper's."""
    found = results.read("explanation/threshold")["threshold"]
    ionicity, groups = results.compounds["ionicity"], {}
    for origin, threshold in [*(("found", value) for value in found), ("paper", PAPER_IONICITY)]:
        for family, test in FAMILIES.items():
            members = belongs(results.compounds, test)
            for side, beyond in (("below", ionicity <= threshold), ("above", ionicity > threshold)):
                groups[origin, threshold, family, side] = members & beyond
    return _by_group(results, ["origin", "threshold", "family", "side"], groups)


def subgroups(results: Results) -> pd.DataFrame:
    return results.read("explanation/subgroups")


def decomposition_errors(results: Results) -> pd.DataFrame:
    """Tables S1 and S2: errors of ΔHd by the type of the experimental decomposition."""
    rows = []
    for method, both in _against_experiment(results).items():
        error = (both["dHd_expt"] - both["dHd"]) * MEV
        for kind, part in [("all", error), *error.groupby(both["type_expt"])]:
            rows.append((str(kind), method, len(part), part.mean(), part.abs().mean()))
    return pd.DataFrame(rows, columns=["type", "method", "n", "me", "mae"]).sort_values("type", kind="stable")


def stability_counts(results: Results) -> pd.DataFrame:
    rows = []
    for method, both in _against_experiment(results).items():
        said, true = both["stable"], both["stable_expt"]
        cases = (said & true, ~said & ~true, said & ~true, ~said & true)
        rows.append((method, len(both), *(case.sum() for case in cases)))
    names = ["rightly_stable", "rightly_unstable", "wrongly_stable", "wrongly_unstable"]
    return pd.DataFrame(rows, columns=["method", "n", *names])


def step_notes(results: Results) -> pd.DataFrame:
    """What each step said, such as why it could not be done."""
    steps = [
        *(f"models/{model}" for model in MODELS),
        *(f"explanation/{step}" for step in ("dependence", "threshold", "subgroups")),
        *(f"stability/{method}" for method in results.hull_methods),
    ]
    return pd.DataFrame({"step": steps, "note": [results.note(step) for step in steps]})


TABLES: dict[str, Callable[[Results], pd.DataFrame]] = {
    "models": model_errors,
    "sizes": errors_by_size,
    "hubbard_u": errors_by_hubbard_u,
    "ionicity": errors_by_ionicity,
    "subgroups": subgroups,
    "decomposition": decomposition_errors,
    "stability": stability_counts,
    "notes": step_notes,
}


def joined(name: str, all_results: Sequence[Results]) -> pd.DataFrame:
    """One of `TABLES` for several data sets, rounded to a hundredth of a meV."""
    table = pd.concat({results.name: TABLES[name](results) for results in all_results}, names=["dataset"])
    errors = [column for column in table if column == "me" or column.startswith("mae")]
    return table.astype(dict.fromkeys(errors, float)).round(dict.fromkeys(errors, 2)).reset_index(level=0)


def _by_group(results: Results, keys: list[str], groups: Mapping[Any, pd.Series]) -> pd.DataFrame:
    rows = [
        (*key, method, *results.mean_error(method, group))
        for key, group in groups.items()
        for method in results.errors
    ]
    table = pd.DataFrame(rows, columns=[*keys, "method", "n", "me", "mae"])
    return table[table["n"] > 0]


def _against_experiment(results: Results) -> dict[str, pd.DataFrame]:
    measured = results.read("stability/expt")
    tables = {
        method: results.read(f"stability/{method}") for method in results.hull_methods if method != "expt"
    }
    return {
        method: table.merge(measured, on="compound", suffixes=("", "_expt"))
        for method, table in tables.items()
        if len(table)
    }

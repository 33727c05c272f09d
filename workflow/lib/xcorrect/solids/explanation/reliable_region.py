"""The region of feature space where DFT is reliable, by our search and by the paper's selector."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from xcorrect.solids.evaluation.dataset import MEV, Dataset
from xcorrect.solids.evaluation.outcome import Outcome
from xcorrect.solids.evaluation.protocols import shortfall, space_folds
from xcorrect.solids.explanation.subgroups import Condition, best_selector, impact, select

PAPER = [
    Condition("ionicity", True, 0.52),
    Condition("transfer_ddec", True, 0.43),
    Condition("polarization_ddec", True, 0.02),
]
# Our polarization is defined differently, so the paper's threshold on it does not carry over.
GIVEN = {"paper": PAPER, "paper_without_polarization": PAPER[:2]}
COLUMNS = {
    "subgroups": ["subgroup", "selector", "n_inside", "n_outside", "mae_inside", "mae_outside", "impact"],
    "members": ["compound", "found", "held_out", *GIVEN],
}


def find_reliable_region(data: Dataset, seed: int) -> Outcome:
    """`found` is searched on all compounds, so its error is optimistic. `held_out` places each compound by a
    selector searched without its chemical_space fold."""
    features, errors = data.features, np.abs(data.error) * MEV
    if data.table.empty:
        return Outcome.of(COLUMNS, ["No subgroup: no compound has an experimental value."])
    selectors, notes = dict(GIVEN), []
    folds = space_folds(data, seed)
    if not folds:
        notes.append(f"No subgroup was searched for. {shortfall(data)}")
    elif found := best_selector(features, errors):
        selectors = {"found": found} | selectors
        notes.append(f"The region of the lowest errors is {describe(found)}.")
    else:
        notes.append("No threshold on any feature lowers the error.")
    inside = {name: select(selector, features) for name, selector in selectors.items()}
    texts = {name: describe(selector) for name, selector in selectors.items()}
    if "found" in selectors:
        inside["held_out"], texts["held_out"] = np.zeros(len(errors), bool), "searched anew in each fold"
        for fold in folds:
            selector = best_selector(features.iloc[fold.train], errors[fold.train])
            inside["held_out"][fold.test] = select(selector, features.iloc[fold.test])
        within, beyond = _means(inside["held_out"], errors)
        notes.append(
            f"Held out, the MAE is {within:.0f} meV/atom inside such a region and {beyond:.0f} outside."
        )
    subgroups = [
        _row(name, texts[name], inside[name], errors) for name in COLUMNS["members"] if name in inside
    ]
    members = pd.DataFrame({"compound": data.table["compound"], **inside})
    return Outcome.of(COLUMNS, notes + data.remarks, subgroups=subgroups, members=members)


def describe(selector: Sequence[Condition]) -> str:
    return " and ".join(map(str, selector))


def _row(name: str, selector: str, inside: np.ndarray, errors: np.ndarray) -> tuple[Any, ...]:
    return (
        name,
        selector,
        inside.sum(),
        (~inside).sum(),
        *_means(inside, errors),
        round(impact(inside, errors), 2),
    )


def _means(inside: np.ndarray, errors: np.ndarray) -> list[float]:
    return [round(pd.Series(errors[side]).mean(), 2) for side in (inside, ~inside)]

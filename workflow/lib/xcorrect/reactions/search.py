"""The search that gives one linear model, and the rule that chooses among its candidates."""

import numpy as np

from xcorrect.reactions.linear import TermRegression
from xcorrect.reactions.metrics import percent_weights

# The share of MAPE in a loss that is otherwise MAE, each relative to uncorrected DFT's.
MAPE_SHARES = np.linspace(0, 1, 21)


def candidates(
    terms: np.ndarray, reference: np.ndarray, l2: float, parent: TermRegression | None
) -> dict[str, TermRegression]:
    """The paper's starts, solvers and losses, and the exact optima of all blends of the two losses."""
    found = {}
    for solver in ("BFGS", "Nelder-Mead"):
        starts = {"DFT": None} | ({"LR(FULL)": _parameters(parent)} if parent else {})
        for loss in ("mae", "mape"):
            for origin, start in starts.items():
                model = TermRegression(loss, solver, l2, start=start)
                found[f"{solver}, {loss.upper()}, from {origin}"] = model.fit(terms, reference)
            starts["the MAE model"] = _parameters(found[f"{solver}, MAE, from DFT"])
    error, percent = np.abs(terms.sum(axis=1) - reference), percent_weights(reference)
    relative = percent * error.mean() / (percent @ error / len(error)) if error.any() else percent
    for share in MAPE_SHARES:
        weights = share * relative + 1 - share
        found[f"exact, {share:.0%} MAPE"] = TermRegression("mae", l2=l2).fit(terms, reference, weights)
    return found


def best_model(
    terms: np.ndarray, reference: np.ndarray, l2: float = 0.0, parent: TermRegression | None = None
) -> tuple[str, TermRegression]:
    """The lowest MAPE among candidates whose MAE and RMSD are no worse than uncorrected DFT's.

    MAPE alone would shrink every energy towards zero. Uncorrected DFT is itself a candidate.
    """
    found = {"uncorrected": uncorrected(terms.shape[1])} | candidates(terms, reference, l2, parent)
    errors = np.abs(np.array([model.predict(terms) for model in found.values()]) - reference)
    mae, mean_square = errors.mean(axis=1), np.square(errors).mean(axis=1)
    allowed = (mae <= mae[0]) & (mean_square <= mean_square[0])
    return list(found.items())[np.argmin(np.where(allowed, errors @ percent_weights(reference), np.inf))]


def uncorrected(columns: int) -> TermRegression:
    model = TermRegression()
    model.coef_, model.intercept_, model.n_features_in_ = np.ones(columns - 1), 0.0, columns
    return model


def _parameters(model: TermRegression) -> np.ndarray:
    return np.r_[model.coef_, model.intercept_]

"""The five solids models beside GridSearchCV and pyGAM's gridsearch, on the same grids, splits and folds.

    python benchmarks/solids_models.py results/solids/pbe/table.csv --splits 51

Times are CPU seconds on one thread, after imports and compilation. MAEs are means over the splits.
"""

import argparse
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Self

import numpy as np
import pandas as pd
from pygam import LinearGAM, s
from pygam.terms import TermList
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.compose import TransformedTargetRegressor
from sklearn.ensemble import RandomForestRegressor
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import Ridge
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_limits

from xcorrect.solids.evaluation.dataset import MEV, read_dataset
from xcorrect.solids.evaluation.protocols import Split, random_splits
from xcorrect.solids.models.catalogue import MODELS
from xcorrect.solids.models.gam import RIDGE, SPLINES
from xcorrect.solids.models.scaling import Standardiser

Fit = Callable[[np.ndarray, np.ndarray, np.ndarray], Any]


class PlainGam(RegressorMixin, BaseEstimator):
    """LinearGAM at one penalty, or its own gridsearch over a list of them."""

    def __init__(self, lam: Any = 1.0) -> None:
        self.lam = lam

    def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
        lams, columns = np.atleast_1d(self.lam), range(X.shape[1])
        shape = {"n_splines": SPLINES, "penalties": ["derivative", "l2"], "lam": [lams[0], RIDGE]}
        gam = LinearGAM(TermList(*(s(column, **shape) for column in columns)))
        grid = np.array([[lam, RIDGE] * len(columns) for lam in lams])
        self.gam_ = gam.gridsearch(X, y, lam=grid, progress=False) if len(lams) > 1 else gam.fit(X, y)
        return self

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.gam_.predict(X)


def centred(regressor: Any) -> Any:
    mean = StandardScaler(with_std=False)
    return TransformedTargetRegressor(regressor, transformer=mean, check_inverse=False)


PLAIN = {
    "linear": Ridge(),
    "gam": PlainGam(),
    "krr_rbf": centred(KernelRidge(kernel="rbf")),
    "krr_laplacian": centred(KernelRidge(kernel="laplacian")),
    "rfr": RandomForestRegressor(random_state=0),
}


def ours(model: str, X: np.ndarray, y: np.ndarray, groups: np.ndarray) -> Any:
    return MODELS[model].build().fit(X, y, groups)


def grid_search_cv(model: str, X: np.ndarray, y: np.ndarray, groups: np.ndarray) -> Any:
    own = MODELS[model].build()
    prefix = "model__regressor__" if model.startswith("krr") else "model__"
    grid = {prefix + name: values for name, values in own.default_grid.items()}
    pipeline = Pipeline([("scale", Standardiser()), ("model", PLAIN[model])])
    search = GridSearchCV(pipeline, grid, scoring="neg_mean_absolute_error", cv=own.inner_folds(groups))
    return search.fit(X, y, groups=groups)


def pygam_gridsearch(X: np.ndarray, y: np.ndarray, _groups: np.ndarray) -> Any:
    """It scores by GCV and not over folds, so it makes a fifth of the fits and may pick another penalty."""
    penalties = MODELS["gam"].build().default_grid["lam"]
    return Pipeline([("scale", Standardiser()), ("model", PlainGam(penalties))]).fit(X, y)


def measure(fit: Fit, X: np.ndarray, y: np.ndarray, splits: Sequence[Split]) -> tuple[float, float]:
    start, errors = time.process_time(), []
    for _, _, train, test, groups in splits:
        errors.append(np.abs(fit(X[train], y[train], groups[train]).predict(X[test]) - y[test]).mean())
    return time.process_time() - start, float(np.mean(errors)) * MEV


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table")
    parser.add_argument("--splits", type=int, default=51)
    parser.add_argument("--gam-by-folds", action="store_true", help="put pyGAM in GridSearchCV too (slow)")
    arguments = parser.parse_args()
    data = read_dataset(arguments.table)
    X, y, splits = data.features.to_numpy(), data.error, random_splits(data, arguments.splits, 0)
    if not splits:
        parser.error("the table is too small to split")
    rows = {}
    for model in PLAIN:
        MODELS[model].build().fit(X[:20], y[:20])
        by_gcv = model == "gam" and not arguments.gam_by_folds
        baseline = pygam_gridsearch if by_gcv else partial(grid_search_cv, model)
        rows[model] = (*measure(partial(ours, model), X, y, splits), *measure(baseline, X, y, splits))
    table = pd.DataFrame(rows, ["seconds", "mae", "baseline_seconds", "baseline_mae"]).T
    table.loc["all five"] = table[["seconds", "baseline_seconds"]].sum()
    table["speed_up"] = table["baseline_seconds"] / table["seconds"]
    table["mae_difference"] = table["mae"] - table["baseline_mae"]
    print(f"{len(y)} compounds, {len(splits)} splits\n{table.round(2).to_string(na_rep='')}")


if __name__ == "__main__":
    with threadpool_limits(1):
        main()

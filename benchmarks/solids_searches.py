"""Left-out chemical spaces beside a refit for each, and subgroup discovery beside pysubgroup.

    python benchmarks/solids_searches.py results/solids/pbe/table.csv

Times are CPU seconds on one thread.
"""

import argparse

import numpy as np
import pandas as pd
import pysubgroup
from sklearn.kernel_ridge import KernelRidge
from threadpoolctl import threadpool_limits
from timing import timed

from xcorrect.solids.evaluation.dataset import MEV, Dataset, read_dataset
from xcorrect.solids.evaluation.protocols import space_folds
from xcorrect.solids.explanation.subgroups import best_selector, decile_conditions, impact, select
from xcorrect.solids.models.kernel import TunedLaplacianRidge
from xcorrect.solids.models.scaling import Standardiser
from xcorrect.solids.stability.left_out import leave_out


def left_out_spaces(data: Dataset) -> str:
    X, y, systems = data.features.to_numpy(), data.error, data.table["system"]
    best = TunedLaplacianRidge().fit(X, y).best_params_
    estimator = TunedLaplacianRidge({name: [value] for name, value in best.items()})
    folds = [[data.space(system) for system in systems[fold.test].unique()] for fold in space_folds(data, 0)]

    def refit(spaces: list[np.ndarray]) -> list[np.ndarray]:
        scaled = Standardiser().fit(np.delete(X, np.concatenate(spaces), 0)).transform(X)
        predictions = []
        for rows in spaces:
            known, mean = np.delete(scaled, rows, 0), np.delete(y, rows).mean()
            model = KernelRidge(kernel="laplacian", **best).fit(known, np.delete(y, rows) - mean)
            predictions.append(model.predict(scaled[rows]) + mean)
        return predictions

    seconds, _, ours = timed(
        lambda: [part for spaces in folds for part in leave_out(estimator, X, y, spaces)]
    )
    baseline, _, plain = timed(lambda: [part for spaces in folds for part in refit(spaces)])
    gap = np.abs(np.concatenate(ours) - np.concatenate(plain)).max() * MEV
    return f"{len(ours)} left-out spaces: {compared(seconds, baseline)}; largest gap {gap:.1g} meV/atom"


def subgroups(data: Dataset) -> str:
    features, errors = data.features, np.abs(data.error) * MEV
    conditions = decile_conditions(features)
    table = pd.DataFrame({str(part): part.holds(features) for part in conditions} | {"low": -errors})
    selectors = [pysubgroup.EqualitySelector(str(part), True) for part in conditions]
    quality = pysubgroup.StandardQFNumeric(1)  # size times the shift of the mean: n times the impact
    target = pysubgroup.NumericTarget("low")
    task = pysubgroup.SubgroupDiscoveryTask(table, target, selectors, quality, result_set_size=1, depth=3)
    seconds, _, selector = timed(lambda: best_selector(features, errors))
    baseline, _, found = timed(lambda: pysubgroup.DFS(pysubgroup.BitSetRepresentation).execute(task))
    impacts = f"{impact(select(selector, features), errors):.4f} and {found.results[0][0] / len(errors):.4f}"
    return f"Subgroups of {len(conditions)} conditions: {compared(seconds, baseline)}; impacts {impacts}"


def compared(seconds: float, baseline: float) -> str:
    return f"{seconds:.2f} s against {baseline:.2f} s, {baseline / seconds:.0f} times faster"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table")
    data = read_dataset(parser.parse_args().table)
    print(f"{len(data.table)} compounds", left_out_spaces(data), subgroups(data), sep="\n")


if __name__ == "__main__":
    with threadpool_limits(1):
        main()

"""The reaction models and the PySCF engine beside the plain way of doing the same.

    python benchmarks/reactions.py results/reactions/gmtkn55/terms.csv

Times are CPU seconds on one thread, after imports.
"""

import argparse
from collections.abc import Callable

import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import QuantileRegressor
from sklearn.model_selection import GridSearchCV
from threadpoolctl import threadpool_limits
from timing import timed

from xcorrect.reactions.forest import DEPTHS, TREES, tuned_forest
from xcorrect.reactions.levels import DEFAULT_LEVEL, TERMS, Level
from xcorrect.reactions.linear import TermRegression
from xcorrect.reactions.routed import RoutedRegression
from xcorrect.reactions.search import MAPE_SHARES
from xcorrect.reactions.table import at_level, read_rows
from xcorrect.sources.ase_reactions import small_set


def compare(task: str, ours: Callable[[], object], plain: Callable[[], object]) -> None:
    fast, slow = timed(ours).cpu, timed(plain).cpu
    print(f"{task}: {fast:.2f} s against {slow:.2f} s, {slow / fast:.1f} times as fast", flush=True)


def models(table: str, level: Level) -> None:
    rows = at_level(read_rows(table), level)
    terms, reference, classes = (
        rows[list(TERMS)].to_numpy(),
        rows["reference"].to_numpy(),
        np.array(rows["superset"]),
    )
    whole = timed(lambda: RoutedRegression().fit(terms, reference, classes)).cpu
    print(f"The whole library and forest, {len(rows)} reactions: {whole:.2f} s")
    search = GridSearchCV(
        RandomForestClassifier(random_state=0), {"n_estimators": TREES, "max_depth": DEPTHS}
    )
    compare("Tuning the forest", lambda: tuned_forest(terms, classes, 0), lambda: search.fit(terms, classes))
    blends = [share / np.abs(reference).clip(0.01) + 1 - share for share in MAPE_SHARES]
    compare(
        f"{len(blends)} exact fits",
        lambda: [TermRegression().fit(terms, reference, weights) for weights in blends],
        lambda: [QuantileRegressor(alpha=0).fit(terms[:, :-1], reference - terms[:, -1], w) for w in blends],
    )


def engine() -> None:
    import pyscf

    from xcorrect.engines.pyscf import compute

    dimer = small_set().molecules["S22x5_Benzene-water_complex_1.0"]
    mol = pyscf.M(
        atom=list(zip(dimer.symbols, dimer.positions, strict=True)), basis=DEFAULT_LEVEL.basis, verbose=0
    )
    plain = mol.KS(xc=DEFAULT_LEVEL.functional).density_fit(auxbasis="def2-universal-jfit")
    with threadpool_limits(1):
        compare(f"Benzene and water at {DEFAULT_LEVEL}", lambda: compute(dimer, DEFAULT_LEVEL), plain.kernel)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table")
    parser.add_argument("--level", default="PBE/MINIX")
    options = parser.parse_args()
    with threadpool_limits(1):
        models(options.table, Level.parse(options.level))
    engine()

"""The reaction models and the PySCF engine beside the plain way of doing the same.

    python benchmarks/reactions.py results/reactions/gmtkn55/terms.csv

Times are CPU seconds on one thread, after imports.
"""

import argparse
import os
import subprocess
import sys
import time
from collections.abc import Callable

import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import QuantileRegressor
from sklearn.model_selection import GridSearchCV
from threadpoolctl import threadpool_limits

from xcorrect.reactions.forest import DEPTHS, TREES, tuned_forest
from xcorrect.reactions.levels import DEFAULT_LEVEL, TERMS, Level
from xcorrect.reactions.linear import TermRegression
from xcorrect.reactions.routed import RoutedRegression
from xcorrect.reactions.search import MAPE_SHARES
from xcorrect.reactions.table import at_level, read_rows
from xcorrect.sources.ase_reactions import small_set


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def compare(task: str, ours: Callable[[], object], plain: Callable[[], object]) -> None:
    fast, slow = seconds(ours), seconds(plain)
    print(f"{task}: {fast:.2f} s against {slow:.2f} s, {slow / fast:.1f} times as fast", flush=True)


def models(table: str, level: Level) -> None:
    rows = at_level(read_rows(table), level)
    terms, reference, classes = (
        rows[list(TERMS)].to_numpy(),
        rows["reference"].to_numpy(),
        np.array(rows["superset"]),
    )
    whole = seconds(lambda: RoutedRegression().fit(terms, reference, classes))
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


def prediction(table: str) -> None:
    """The whole command, with its imports."""
    code = "import sys; from xcorrect.cli.predict import main; sys.exit(main(sys.argv[1:]))"
    before = os.times()
    subprocess.run([sys.executable, "-c", code, "reaction", table], check=True, capture_output=True)
    after = os.times()
    print(f"xcorrect predict reaction: {sum(after[2:4]) - sum(before[2:4]):.2f} s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table")
    parser.add_argument("--level", default="PBE/MINIX")
    parser.add_argument("--predict", metavar="TABLE", help="also time predict on reactions of ORCA outputs")
    options = parser.parse_args()
    with threadpool_limits(1):
        models(options.table, Level.parse(options.level))
    engine()
    if options.predict:
        prediction(options.predict)

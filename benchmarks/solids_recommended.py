"""Held-out errors of the recommended model for solids, and of the model for VASP, in meV/atom.

    python benchmarks/solids_recommended.py results/solids VASP.csv

The folder is that of a default run. The CSV lists the paper's compounds, with `formula`, `dHf_vasp_pbe` and
`gap_mp`.
"""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from xcorrect.solids.evaluation.dataset import MEV, Dataset
from xcorrect.solids.evaluation.protocols import space_folds
from xcorrect.solids.recommended.estimator import RecommendedRegression
from xcorrect.solids.recommended.fitting import LEVEL, fit_for_vasp
from xcorrect.solids.summaries.results import Results
from xcorrect.tables import read_csv, reduced_formula


def on_the_papers_compounds(results: Results, formulas: pd.Index) -> pd.DataFrame:
    """The models are trained on the whole table, and judged on these compounds."""
    rows = results.held_out[results.held_out["compound"].map(results.compounds["reduced"]).isin(formulas)]
    by_split = rows.groupby(["method", "protocol", "split"])["absolute"].mean()
    table = by_split.groupby(["method", "protocol"]).median().unstack()
    coverage = rows.query("protocol == 'chemical_space'").groupby("method")["covered"].mean()
    return table.assign(coverage=100 * coverage, n=rows["compound"].nunique())


def with_vasp_enthalpies(data: Dataset, vasp: pd.DataFrame) -> pd.DataFrame:
    """Whole chemical systems are held out, and those that VASP's table has are judged."""
    theirs = vasp.reindex(data.table["reduced"]).reset_index(drop=True)
    swapped = data.rows.assign(dHf_dft=theirs["dHf_vasp_pbe"], band_gap=theirs["gap_mp"], level=LEVEL)
    found: dict[str, list[pd.DataFrame]] = {}
    for _, _, train, test, _ in space_folds(data, 0):
        test = test[swapped["dHf_dft"].notna().to_numpy()[test]]
        full, portable = (
            RecommendedRegression(portable).fit(data.rows.iloc[train], data.error[train]).correction_
            for portable in (False, True)
        )
        cases = {
            "all inputs, our enthalpies": full.estimate(data.rows.iloc[test]),
            "portable inputs, our enthalpies": portable.estimate(data.rows.iloc[test]),
            "the model for VASP, its enthalpies and gaps": fit_for_vasp(data, train).estimate(
                swapped.iloc[test]
            ),
        }
        for name, estimates in cases.items():
            found.setdefault(name, []).append(estimates.assign(measured=data.table["dHf_expt"]))
    return pd.DataFrame({name: _scores(pd.concat(parts)) for name, parts in found.items()}).T


def _scores(rows: pd.DataFrame) -> dict[str, float]:
    covered = rows["measured"].between(rows["lower"], rows["upper"])
    mae = MEV * np.abs(rows["measured"] - rows["dHf_pred"]).mean()
    return {"mae": mae, "coverage": 100 * covered.mean(), "n": len(rows)}


def read_vasp(path: str) -> pd.DataFrame:
    table = read_csv(path)
    return table.set_index(table["formula"].map(reduced_formula))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("results", type=Path)
    parser.add_argument("vasp", type=read_vasp)
    options = parser.parse_args()
    pbe, scan = (Results(options.results / name / "table.csv") for name in ("pbe", "scan"))
    for each in (pbe, scan):
        print(each.label, on_the_papers_compounds(each, options.vasp.index).round(1), sep="\n", end="\n\n")
    with threadpool_limits(1):
        print(with_vasp_enthalpies(pbe.data, options.vasp).round(1))

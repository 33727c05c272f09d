"""`xcorrect features`: the 25 features of structure files, as CSV."""

import argparse
import sys


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="xcorrect features",
        description="Print the 25 features as CSV. A structure file is computed with GPAW.",
    )
    parser.add_argument(
        "paths", nargs="+", metavar="PATH", help="CIF, POSCAR, or any file that pymatgen reads"
    )
    parser.add_argument("--functional", type=str.lower, choices=("pbe", "scan", "r2scan"), default="pbe")
    parser.add_argument("--relax", action="store_true", help="relax atoms and cell first")
    options = parser.parse_args(arguments)

    import pandas as pd

    from xcorrect.solids.feature_names import FEATURES
    from xcorrect.solids.features import features
    from xcorrect.solids.open_route import Method, structure_outcome
    from xcorrect.solids.record import Failure
    from xcorrect.tables import csv_text, reduced_formula

    rows = []
    for number, path in enumerate(options.paths, start=1):
        if sys.stderr.isatty():
            print(f"[{number}/{len(options.paths)}] {path}", file=sys.stderr)
        outcome = structure_outcome(path, path, Method(options.functional, options.relax))
        if isinstance(outcome, Failure):
            print(f"xcorrect: {path}: {outcome.cause}", file=sys.stderr)
        else:
            rows.append({"path": path, "formula": reduced_formula(outcome.counts)} | features(outcome))
    sys.stdout.write(csv_text(pd.DataFrame(rows, columns=["path", "formula", *FEATURES]), "%.6g"))
    return int(len(rows) < len(options.paths))

"""`xcorrect features`: the 25 features of structure files and finished calculations, as CSV."""

import argparse
import sys
from pathlib import Path


def add_calculation_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="+",
        metavar="PATH",
        help="a folder, or a CIF, POSCAR or other file that pymatgen reads",
    )
    parser.add_argument(
        "--functional",
        type=str.lower,
        choices=("pbe", "scan", "r2scan"),
        default="pbe",
        help="for structure files (default: %(default)s)",
    )


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="xcorrect features",
        description="Print the 25 features as CSV. A folder of finished VASP, LOBSTER, bader and "
        "Chargemol runs is read, and a structure file is computed with GPAW. What a folder cannot give is "
        "left empty, with the reason on stderr. A path that fails is named, and the others go on.",
    )
    add_calculation_arguments(parser)
    parser.add_argument("--relax", action="store_true", help="relax a structure file's atoms and cell first")
    options = parser.parse_args(arguments)

    import pandas as pd

    from xcorrect.solids.feature_names import FEATURES
    from xcorrect.solids.features import features
    from xcorrect.solids.folder_batches import folder_outcome
    from xcorrect.solids.inputs import calculation_path
    from xcorrect.solids.open_route import Method, structure_outcome
    from xcorrect.solids.record import Failure
    from xcorrect.solids.user_table import reasons
    from xcorrect.tables import csv_text, reduced_formula

    rows = []
    try:
        for number, path in enumerate(options.paths, start=1):
            if sys.stderr.isatty():
                print(f"[{number}/{len(options.paths)}] {path}", file=sys.stderr)
            if (folder := calculation_path(Path(path))).is_dir():
                outcome = folder_outcome(str(folder), path)
            else:
                outcome = structure_outcome(path, path, Method(options.functional, options.relax))
            if isinstance(outcome, Failure):
                print(f"xcorrect: {path}: {outcome.cause}", file=sys.stderr)
                continue
            rows.append({"path": path, "formula": reduced_formula(outcome.counts)} | features(outcome))
            for parts, reason in reasons(outcome.missing).items():
                print(f"xcorrect: {path}: no {parts}: {reason}", file=sys.stderr)
    finally:  # an interrupted run still prints what it has
        sys.stdout.write(csv_text(pd.DataFrame(rows, columns=["path", "formula", *FEATURES]), "%.6g"))
    return int(len(rows) < len(options.paths))

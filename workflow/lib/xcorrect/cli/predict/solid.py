"""`xcorrect predict solid`."""

import argparse

from xcorrect.cli.features import add_calculation_arguments
from xcorrect.cli.words import note


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="xcorrect predict solid",
        description="Correct formation enthalpies, in eV/atom, and compare them with the known phases. A "
        "structure file is relaxed and computed with GPAW, and a folder of a finished VASP run is read. "
        "Prints text on a terminal, and CSV in a pipe.",
    )
    add_calculation_arguments(parser)
    parser.add_argument("--relaxed", action="store_true", help="take the structure files' geometry as it is")
    parser.add_argument(
        "--references",
        action="append",
        default=[],
        metavar="DIR",
        help="for folders: your calculation of an element, or a folder of those; may be repeated",
    )
    parser.add_argument("--models", help="a folder of your own fitted models, in place of the shipped ones")
    options = parser.parse_intermixed_args(arguments)

    from xcorrect.cli.predict.output import show
    from xcorrect.solids.open_route import Method
    from xcorrect.solids.recommended.models import SHIPPED, read_models
    from xcorrect.solids.recommended.prediction import calculated_rows, corrected_table

    models, method = read_models(options.models or SHIPPED), Method(options.functional, not options.relaxed)
    rows, status = [], 1
    try:
        for row in calculated_rows(options.paths, options.references, method, models, note):
            rows.append(row)
    finally:  # an interrupted run still prints what it has
        if rows:
            status = show(
                corrected_table(rows, models), "eV/atom", 3, ["products", "outside", "flag", "reasons"]
            )
    return status

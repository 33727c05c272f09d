"""`xcorrect predict reaction`."""

import argparse

from xcorrect.cli.words import note
from xcorrect.reactions.levels import DEFAULT_LEVEL


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="xcorrect predict reaction",
        description="Correct reaction energies, in kcal/mol. Prints text on a terminal, and CSV in a pipe.",
    )
    parser.add_argument("table", metavar="TABLE", help="has a column `equation`, such as 2 h2 + o2 -> 2 h2o")
    parser.add_argument("--folder", help="holds the xyz files or ORCA outputs (default: the table's)")
    parser.add_argument("--level", help=f"default: that of the ORCA outputs, else {DEFAULT_LEVEL}")
    parser.add_argument("--models", help="a folder of your own fitted models, in place of the shipped ones")
    options = parser.parse_args(arguments)

    from xcorrect.cli.predict.output import show
    from xcorrect.reactions.recommended.prediction import SHIPPED, predict_reactions

    table = predict_reactions(options.table, options.folder, options.level, options.models or SHIPPED, note)
    return show(table, "kcal/mol", 2, ["outside", "reasons"])

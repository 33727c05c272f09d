"""`xcorrect predict`: corrected energies, with intervals and reasons."""

import argparse
import sys

from xcorrect.reactions.levels import DEFAULT_LEVEL


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="xcorrect predict", description="Correct DFT energies.")
    kinds = parser.add_subparsers(required=True, metavar="KIND")
    reaction = kinds.add_parser(
        "reaction",
        help="reactions of molecules",
        description="Correct reaction energies, in kcal/mol. Prints text on a terminal, and CSV in a pipe.",
    )
    reaction.add_argument(
        "table", metavar="TABLE", help="has a column `equation`, such as 2 h2 + o2 -> 2 h2o"
    )
    reaction.add_argument("--folder", help="holds the xyz files or ORCA outputs (default: the table's)")
    reaction.add_argument("--level", help=f"default: that of the ORCA outputs, else {DEFAULT_LEVEL}")
    reaction.add_argument("--models", help="a folder of your own fitted models, in place of the shipped ones")
    reaction.set_defaults(run=_reactions)
    options = parser.parse_args(arguments)
    return int(options.run(options))


def _reactions(options: argparse.Namespace) -> int:
    from xcorrect.reactions.recommended.prediction import SHIPPED, predict_reactions
    from xcorrect.tables import csv_text

    table = predict_reactions(options.table, options.folder, options.level, options.models or SHIPPED, _note)
    failed = table["failure"].notna()
    if sys.stdout.isatty():
        shown = table[~failed].drop(columns="failure").replace("", None).dropna(axis=1, how="all")
        if len(shown):
            print("Energies in kcal/mol; lower and upper bound a 90% interval.")
            print(shown.fillna({"outside": ""}).to_string(index=False, float_format="%.2f", na_rep=""))
    else:
        sys.stdout.write(csv_text(table, "%.6f"))
    for row in table[failed].itertuples():
        _note(f"xcorrect: {row.reaction}: {row.failure}")
    return int(failed.any())


def _note(message: str) -> None:
    print(message, file=sys.stderr)

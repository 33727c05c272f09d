"""The `xcorrect` command. Each subcommand is a module with `main(arguments) -> int`, imported on use."""

import argparse
import importlib
import sys
from collections.abc import Sequence

from xcorrect.errors import XcorrectError

COMMANDS = {
    "run": "run the workflow in the current folder; further arguments go to Snakemake",
    "setup": "install GPAW, bader and Chargemol from conda-forge",
    "features": "print the 25 features of structure files or finished calculations",
    "terms": "print the energy terms of xyz files or ORCA outputs",
    "predict": "print corrected reaction energies, with intervals and reasons",
}


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    parser = argparse.ArgumentParser(
        prog="xcorrect", description="Learn, explain and correct the errors of cheap DFT."
    )
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        commands.add_parser(name, help=summary)
    command = parser.parse_args(arguments[:1]).command
    try:
        return int(importlib.import_module(f"xcorrect.cli.{command}").main(list(arguments[1:])))
    except XcorrectError as error:
        print(f"xcorrect: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130

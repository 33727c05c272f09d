"""The `xcorrect` command."""

import argparse
import sys
from collections.abc import Sequence

from xcorrect.cli.words import dispatch, note
from xcorrect.errors import XcorrectError

COMMANDS = {
    "predict": "print corrected formation enthalpies or reaction energies, with intervals and reasons",
    "run": "run the workflow in the current folder; further arguments go to Snakemake",
    "setup": "install GPAW, bader and Chargemol from conda-forge",
    "features": "print the 25 features of structure files or finished calculations",
    "terms": "print the energy terms of xyz files or ORCA outputs",
}


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="xcorrect", description="Learn, explain and correct the errors of cheap DFT."
    )
    try:
        return dispatch(parser, __name__, COMMANDS, sys.argv[1:] if arguments is None else arguments)
    except XcorrectError as error:
        note(f"xcorrect: {error}")
        return 1
    except KeyboardInterrupt:
        return 130

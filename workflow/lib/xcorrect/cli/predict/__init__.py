"""`xcorrect predict`: corrected energies, with intervals and reasons."""

import argparse

from xcorrect.cli.words import dispatch

KINDS = {"solid": "formation enthalpies of crystals", "reaction": "reaction energies of molecules"}


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="xcorrect predict", description="Correct DFT energies.")
    return dispatch(parser, __name__, KINDS, arguments)

"""`xcorrect setup`: install the open programs."""

import argparse

from xcorrect.engines import programs


def main(arguments: list[str]) -> int:
    argparse.ArgumentParser(
        prog="xcorrect setup",
        description=f"Install GPAW, bader and Chargemol from conda-forge into {programs.prefix()}. "
        "Set XCORRECT_PROGRAMS to use another folder.",
    ).parse_args(arguments)
    if not programs.is_installed():
        programs.install()
    print(f"GPAW, bader and Chargemol are installed in {programs.prefix()}")
    return 0

"""`xcorrect terms`: the energy terms of xyz files and ORCA outputs."""

import argparse
import sys
from pathlib import Path

from xcorrect.engines.orca_output import read_orca
from xcorrect.errors import CalculationError, InputError
from xcorrect.reactions.levels import DEFAULT_LEVEL, Level
from xcorrect.reactions.record import Record
from xcorrect.reactions.terms_csv import terms_csv_text
from xcorrect.reactions.xyz import is_xyz, read_xyz


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="xcorrect terms",
        description="Print the seven energy terms as CSV, in hartree. An ORCA output is read; an xyz file "
        "is computed with PySCF and D3(BJ). A file that fails is named, and the others go on.",
    )
    parser.add_argument("paths", nargs="+", metavar="PATH", help="an ORCA 4, 5 or 6 output, or an xyz file")
    parser.add_argument("--level", default=str(DEFAULT_LEVEL), help="for xyz files (default: %(default)s)")
    parser.add_argument("--charge", type=int, help="for xyz files, in place of what they state")
    parser.add_argument("--multiplicity", type=int, help="for xyz files, in place of what they state")
    options = parser.parse_args(arguments)
    level, records = Level.parse(options.level), []
    try:
        for path in options.paths:
            try:
                records.append((path, _record(Path(path), level, options.charge, options.multiplicity)))
            except (InputError, CalculationError) as error:
                print(f"xcorrect: {error}", file=sys.stderr)
    finally:  # an interrupted run still prints what it has
        if records:
            sys.stdout.write(terms_csv_text(records))
    return int(len(records) < len(options.paths))


def _record(path: Path, level: Level, charge: int | None, multiplicity: int | None) -> Record:
    if path.is_dir():
        outputs = [file for ending in ("*.out", "*.out.gz") for file in path.glob(ending)]
        if len(outputs) != 1:
            raise InputError(f"{path}: holds {len(outputs)} .out files; name the file to read")
        path = outputs[0]
    if not is_xyz(path):
        return read_orca(path)[1]
    molecule = read_xyz(path, charge, multiplicity)
    from xcorrect.engines.pyscf import compute  # optional, and slow to import

    if sys.stderr.isatty():
        print(f"Computing {path} at {level}", file=sys.stderr)
    try:
        return compute(molecule, level)
    except (InputError, CalculationError) as error:
        raise type(error)(f"{path}: {error}") from None

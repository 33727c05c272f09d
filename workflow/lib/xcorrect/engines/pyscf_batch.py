"""Many molecules with PySCF: each once, and a failure stops none of the others."""

from collections.abc import Iterable
from pathlib import Path

from xcorrect.engines.pyscf import compute
from xcorrect.errors import CalculationError, InputError
from xcorrect.reactions.levels import Level
from xcorrect.reactions.molecule import Molecule
from xcorrect.reactions.record import Failure, Record, read_records, write_records


def attempt(molecule: Molecule, level: Level, **settings: int) -> Record | Failure:
    try:
        return compute(molecule, level, **settings)
    except (CalculationError, InputError) as error:
        return Failure(molecule.fingerprint, *level, str(error))


def complete(molecules: Iterable[Molecule], level: Level, path: Path) -> None:
    """Add the molecules that the file lacks, smallest first. It is saved after each, so a rerun resumes."""
    wanted = sorted(molecules, key=lambda molecule: (molecule.numbers.sum(), molecule.fingerprint))
    known = read_records(path) if path.exists() else []
    records: dict[str, Record | Failure] = {r.fingerprint: r for r in known if isinstance(r, Record)}
    for molecule in wanted:
        if molecule.fingerprint not in records:
            records[molecule.fingerprint] = attempt(molecule, level)
            write_records(records.values(), path)
    write_records({m.fingerprint: records[m.fingerprint] for m in wanted}.values(), path)

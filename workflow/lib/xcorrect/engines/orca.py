"""Running an ORCA single point at one of our levels."""

import os
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path

import numpy as np

from xcorrect.engines.orca_output import read_orca
from xcorrect.errors import CalculationError, InputError, MissingProgramError
from xcorrect.reactions.levels import Level
from xcorrect.reactions.molecule import Molecule
from xcorrect.reactions.record import Failure, Record

USABLE_MEMORY = 0.75  # ORCA overshoots %maxcore


def orca_input(molecule: Molecule, level: Level, processes: int, memory_mb: int, max_cycles: int) -> str:
    lines = [
        f"! {level.functional} D3BJ {level.basis} def2/J TightSCF",
        f"%maxcore {int(USABLE_MEMORY * memory_mb / processes)}",  # for each process
        f"%scf MaxIter {max_cycles} end",
        *([f"%pal nprocs {processes} end"] if processes > 1 else []),
        f"* xyz {molecule.charge} {molecule.multiplicity}",
    ]
    for symbol, (x, y, z) in zip(molecule.symbols, molecule.positions, strict=True):
        lines.append(f"{symbol:2} {x:16.10f} {y:16.10f} {z:16.10f}")
    return "\n".join([*lines, "*", ""])


def find_orca(command: str) -> Path:
    """The full path, which ORCA needs to start its own MPI processes."""
    found = shutil.which(os.path.expanduser(command))  # noqa: PTH111
    if found is None:
        raise MissingProgramError(f"{command} was not found. Set reactions.orca.command to ORCA's full path.")
    return Path(found).absolute()


def run_orca(
    molecule: Molecule,
    level: Level,
    folder: Path,
    command: str,
    processes: int,
    memory_mb: int,
    max_cycles: int,
) -> Record | Failure:
    """The input and output stay in `folder`. A failure of this molecule is returned, not raised."""
    program = find_orca(command)
    folder.mkdir(parents=True, exist_ok=True)
    text = orca_input(molecule, level, processes, memory_mb, max_cycles)
    (folder / "orca.inp").write_text(text, encoding="utf-8")
    output = folder / "orca.out"
    with output.open("wb") as file:
        run = subprocess.run([program, "orca.inp"], cwd=folder, stdout=file, stderr=subprocess.STDOUT)
    printed = output.read_bytes()
    if b"Program Version" not in printed:
        raise MissingProgramError(
            f"{program} did not start as ORCA (on Linux, `orca` may be the screen reader). "
            f"Set reactions.orca.command. It printed: {printed[-300:].decode(errors='replace')}"
        )
    if run.returncode < 0:
        raise CalculationError(f"ORCA was killed by signal {-run.returncode}, perhaps for lack of memory.")
    try:
        computed, record = read_orca(output)
        if not _same(molecule, computed):
            raise CalculationError(f"{output}: belongs to another molecule")
    except (CalculationError, InputError) as error:
        return Failure(molecule.fingerprint, *level, str(error))
    return replace(record, fingerprint=molecule.fingerprint)


def _same(one: Molecule, other: Molecule) -> bool:
    labels = [(m.symbols, m.charge, m.multiplicity) for m in (one, other)]
    return labels[0] == labels[1] and np.allclose(one.pairs()[2], other.pairs()[2], atol=1e-4)

"""What all readers of a solid-state program's files share."""

import gzip
import os
import subprocess
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, cast

import numpy as np
from numpy.typing import ArrayLike
from pymatgen.core import Structure

from xcorrect.errors import CalculationError, InputError

# Å. Far above the rounding of any file, and below what one more relaxation moves.
SAME_PLACE = 0.005
MAX_TEXT_BYTES = 2**30


def open_bytes(path: Path) -> IO[bytes]:
    return cast(IO[bytes], gzip.open(path)) if path.suffix == ".gz" else path.open("rb")


@contextmanager
def parsing(path: Path) -> Iterator[None]:
    """Turns what a damaged file raises into a refusal that names the file."""
    try:
        yield
    except (EOFError, zlib.error, gzip.BadGzipFile, ValueError, LookupError, StopIteration) as error:
        raise CalculationError(f"{path.name} is truncated or damaged ({error})") from error


def require_below(path: Path, size: int, limit: int) -> None:
    if size > limit:
        raise InputError(f"{path.name} is larger than the limit of {limit / 2**30:g} GB")


def read_bytes(path: Path) -> bytes:
    require_below(path, path.stat().st_size, MAX_TEXT_BYTES)
    content = bytearray()
    with parsing(path), open_bytes(path) as file:
        while block := file.read(2**22):
            content += block
            require_below(path, len(content), MAX_TEXT_BYTES)
    return bytes(content)


def read_text(path: Path) -> str:
    return read_bytes(path).decode(errors="replace")


def same_content(first: Path, second: Path) -> bool:
    with parsing(second), open_bytes(first) as one, open_bytes(second) as other:
        while (block := one.read(2**20)) == other.read(2**20):
            if not block:
                return True
    return False


def find(folder: Path, name: str) -> Path | None:
    """The file, plain or gzipped. An empty file is what a killed job leaves, and is found too."""
    found = [path for path in (folder / name, folder / f"{name}.gz") if path.is_file()]
    if len(found) == 2 and not same_content(*found):
        raise CalculationError(f"{name} and {name}.gz differ, so one is stale: remove it")
    return found[0] if found else None


def require(folder: Path, name: str) -> Path:
    path = find(folder, name)
    if path is None:
        raise CalculationError(f"{name} is missing")
    return path


def require_same_atoms(
    name: str,
    structure: Structure,
    positions: ArrayLike,
    elements: Sequence[str] | None = None,
    lattice: ArrayLike | None = None,
) -> None:
    """Refuses the file `name` unless what it says of the atoms (Cartesian Å) fits the structure."""
    positions = np.reshape(positions, (-1, 3))
    problem = None
    if len(positions) != len(structure):
        problem = f"it has {len(positions)} atoms, not {len(structure)}"
    elif elements is not None and list(elements) != [site.specie.symbol for site in structure]:
        problem = f"its elements are {' '.join(dict.fromkeys(elements))}, in that order"
    elif lattice is not None and not (off := np.abs(structure.lattice.matrix - lattice).max()) <= SAME_PLACE:
        problem = f"its cell differs by {off:.3f} Å"
    else:
        shifts = structure.lattice.get_fractional_coords(positions) - structure.frac_coords
        distances = np.linalg.norm((shifts - np.round(shifts)) @ structure.lattice.matrix, axis=1)
        if not distances.max() <= SAME_PLACE:
            problem = f"its atom {distances.argmax() + 1} is {distances.max():.3f} Å away"
    if problem:
        raise CalculationError(f"{name} belongs to another structure: {problem}")


def run_serial(command: Sequence[str | Path], folder: Path, log: Path) -> int:
    """Runs on one thread and gives the exit status, which proves nothing when it is 0."""
    with log.open("wb") as output:
        return subprocess.run(
            command,
            cwd=folder,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.STDOUT,
            env=os.environ | {"OMP_NUM_THREADS": "1"},
            check=False,
        ).returncode


def last_words(log: Path, lines: int = 3) -> str:
    """The end of a program's output, where it gives its reason for stopping."""
    said = [" ".join(line.split()) for line in read_text(log).splitlines() if line.strip(" *\t")]
    return " / ".join(said[-lines:]) or "it printed nothing"

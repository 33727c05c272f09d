"""Seconds on one core from a structure file to its features, through the command and through Python.

python benchmarks/open_route.py [FILE...]
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from pymatgen.core import Lattice, Structure

from xcorrect.solids.open_route import Method, structure_outcome

CRYSTALS = {
    "NaCl": ("Fm-3m", Lattice.cubic(5.64), ["Na", "Cl"], [[0, 0, 0], [0.5, 0.5, 0.5]]),
    "rutile": ("P4_2/mnm", Lattice.tetragonal(4.594, 2.959), ["Ti", "O"], [[0, 0, 0], [0.305, 0.305, 0]]),
}


def timed(call: Callable[[], object]) -> str:
    wall, cpu = time.perf_counter(), sum(os.times()[:4])
    call()
    return f"{time.perf_counter() - wall:.1f} s ({sum(os.times()[:4]) - cpu:.1f} s of CPU)"


def main(paths: list[str]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        for name, description in ({} if paths else CRYSTALS).items():
            paths.append(f"{scratch}/{name}.cif")
            Structure.from_spacegroup(*description).to(paths[-1])
        for path in paths:
            command = [Path(sys.executable).with_name("xcorrect"), "features", path]
            print(f"{Path(path).name}: command", timed(partial(subprocess.check_output, command)), end=", ")
            print("Python", timed(partial(structure_outcome, path, path, Method())))


if __name__ == "__main__":
    main(sys.argv[1:])

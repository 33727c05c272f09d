"""`features`, `terms` and `predict`, on small and large inputs, as commands and from Python.

    python benchmarks/interfaces.py [--folder DIR --references DIR] [--orca TABLE OUTPUT] [--read-only]

DIR is a finished VASP run. TABLE lists reactions of ORCA outputs, and OUTPUT is one of those. Python calls
are timed after their imports.
"""

import argparse
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from ase.build import molecule
from pymatgen.core import Lattice, Structure
from timing import command, timed

from xcorrect import predict_reactions, predict_solids
from xcorrect.engines.orca_output import read_orca
from xcorrect.engines.pyscf import compute
from xcorrect.reactions.levels import DEFAULT_LEVEL
from xcorrect.reactions.xyz import read_xyz
from xcorrect.solids.folders import read_folder
from xcorrect.solids.open_route import Method, structure_outcome

MANY = 200
CRYSTALS = {
    "NaCl": ("Fm-3m", Lattice.cubic(5.64), ["Na", "Cl"], [[0, 0, 0], [0.5, 0.5, 0.5]]),
    "rutile": ("P4_2/mnm", Lattice.tetragonal(4.594, 2.959), ["Ti", "O"], [[0, 0, 0], [0.305, 0.305, 0]]),
    "calcite": (
        "R-3c",
        Lattice.hexagonal(4.99, 17.06),
        ["Ca", "C", "O"],
        [[0, 0, 0], [0, 0, 0.25], [0.257, 0, 0.25]],
    ),
}

Case = tuple[str, list[str | Path], Callable[[], object]]


def computed(scratch: Path) -> Iterator[Case]:
    for name, description in CRYSTALS.items():
        Structure.from_spacegroup(*description).to(path := scratch / f"{name}.cif")
        yield name, ["features", path], partial(structure_outcome, path, name, Method())
        yield name, ["predict", "solid", path], partial(predict_solids, path)
    for name in ("H2O", "C6H6"):
        molecule(name).write(path := scratch / f"{name}.xyz", format="xyz")
        yield name, ["terms", path], partial(compute, read_xyz(path), DEFAULT_LEVEL)


def folders(folder: Path, references: Path) -> Iterator[Case]:
    for count in (1, MANY):
        label = f"{count} folders"
        with tempfile.TemporaryDirectory() as scratch:
            paths = [Path(scratch, str(number)) for number in range(count)]
            for path in paths:
                path.symlink_to(folder.absolute())
            yield label, ["features", *paths], partial(_each, partial(read_folder, record_id=""), paths)
            arguments: list[str | Path] = ["predict", "solid", *paths, "--references", references]
            yield label, arguments, partial(predict_solids, paths, references)


def orca(table: Path, output: Path) -> Iterator[Case]:
    for count in (1, MANY):
        yield f"{count} outputs", ["terms", *[output] * count], partial(_each, read_orca, [output] * count)
    yield table.name, ["predict", "reaction", table], partial(predict_reactions, table)


def _each(read: Callable[[Path], object], paths: list[Path]) -> list[object]:
    return [read(path) for path in paths]


def report(cases: Iterator[Case]) -> None:
    for label, arguments, call in cases:
        cost = command(arguments, memory=False)
        print(f"{arguments[0]}, {label}: {cost}; Python {timed(call).cpu:.2f} s", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--folder", type=Path)
    parser.add_argument("--references", type=Path)
    parser.add_argument("--orca", type=Path, nargs=2)
    parser.add_argument("--read-only", action="store_true", help="run no DFT")
    options = parser.parse_args()
    if options.folder:
        report(folders(options.folder, options.references))
    if options.orca:
        report(orca(*options.orca))
    if not options.read_only:
        with tempfile.TemporaryDirectory() as name:
            report(computed(Path(name)))

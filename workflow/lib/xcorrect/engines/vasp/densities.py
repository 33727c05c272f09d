"""Copies of VASP's densities that bader and Chargemol can read."""

import shutil
import warnings
from itertools import groupby, islice
from pathlib import Path
from typing import IO

import numpy as np
from numpy.typing import NDArray
from pymatgen.core import Structure
from pymatgen.io.vasp import Poscar

from xcorrect.engines import outputs
from xcorrect.engines.chargemol import DENSITIES
from xcorrect.errors import CalculationError, InputError
from xcorrect.solids.geometry import element_symbols

MAX_POINTS = 10**8


def copy_for_analysis(source: Path, scratch: Path, structure: Structure) -> None:
    """Writes AECCAR0, AECCAR2, CHGCAR and bader's reference CHGCAR_sum into `scratch`.

    The header is written anew: Chargemol reads fixed columns, which VASP 6.5 has moved.
    """
    header = _header(structure)
    shapes, reference = {}, np.zeros(1)
    for name in DENSITIES:
        path = outputs.require(source, name)
        with (
            outputs.parsing(path),
            outputs.open_bytes(path) as original,
            (scratch / name).open("w+b") as copy,
        ):
            _require_structure(name, original, structure)
            sizes = original.readline()
            shapes[name] = tuple(map(int, sizes.split()))
            if np.prod(shapes[name]) > MAX_POINTS:
                raise InputError(f"{name} has more than the limit of {MAX_POINTS:,} grid points")
            if shapes[name] != shapes[DENSITIES[0]]:
                raise CalculationError(f"{DENSITIES[0]} and {name} have different grids, so one is stale")
            copy.write(header + sizes)
            shutil.copyfileobj(original, copy)
            copy.seek(len(header + sizes))
            values = _values(copy, int(np.prod(shapes[name])))
        if name != "CHGCAR":
            reference = reference + values
    with (scratch / "CHGCAR_sum").open("wb") as file:
        file.write(header + sizes)
        reference.tofile(file, sep="\n", format="%.10E")
        file.write(b"\n")


def _require_structure(name: str, file: IO[bytes], structure: Structure) -> None:
    lines = [file.readline(), *iter(lambda: file.readline().strip(), b"")]
    with warnings.catch_warnings(action="ignore"):
        found = Poscar.from_str(b"\n".join([b"density", *lines[1:]]).decode(), read_velocities=False)
    atoms = found.structure
    elements = element_symbols(atoms) if found.true_names else None
    outputs.require_same_atoms(name, structure, atoms.cart_coords, elements, atoms.lattice.matrix)


def _values(file: IO[bytes], count: int) -> NDArray[np.float64]:
    blocks = [np.array(file.readline().split(), dtype=float)]
    lines = islice(file, -(-count // max(1, len(blocks[0]))) - 1)
    while text := b"".join(islice(lines, 100_000)):
        blocks.append(np.fromstring(text, sep=" "))
    values = np.concatenate(blocks)
    if len(values) != count:
        raise ValueError(f"it holds {len(values)} of {count} values")
    return np.asarray_chkfinite(values)


def _header(structure: Structure) -> bytes:
    groups = [(element, len(list(atoms))) for element, atoms in groupby(element_symbols(structure))]
    lines = [
        "density",
        "   1.00000000000000",
        *(" " + "".join(f"{x:12.6f}" for x in vector) for vector in structure.lattice.matrix),
        "".join(f"{element:>5}" for element, _ in groups),
        "".join(f"{count:6d}" for _, count in groups),
        "Direct",
        *("".join(f"{x:10.6f}" for x in position) for position in structure.frac_coords % 1),
    ]
    return "\n".join([*lines, "", ""]).encode()

"""The open projection beside LOBSTER, on finished LOBSTER runs.

    python benchmarks/lobster_agreement.py FOLDER...

Each folder has a CONTCAR and LOBSTER's lists, and may have a DOSCAR.lobster.
"""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from pymatgen.core import Structure
from pymatgen.io.lobster import Doscar

from xcorrect.engines import outputs
from xcorrect.engines.lobster import lists
from xcorrect.engines.lobster.dos import COARSEST_STEP
from xcorrect.solids.open_route import Method, compound_record
from xcorrect.solids.record import BOND_CUTOFF, DOS_WINDOW, Record, Shell
from xcorrect.solids.structures import read_structure

Row = tuple[str, float, float]


def compare(folders: Iterable[Path]) -> pd.DataFrame:
    """One row for each quantity of each shell of bonds, and for each orbital share."""
    rows = []
    for folder in folders:
        structure = read_structure(outputs.require(folder, "CONTCAR"))
        record = compound_record(structure, folder.name, Method())
        rows += [
            (folder.name, *row) for row in (*_shells(folder, record), *_shares(folder, structure, record))
        ]
    return pd.DataFrame(rows, columns=["run", "quantity", "lobster", "open"])


def summary(rows: pd.DataFrame) -> pd.DataFrame:
    def figures(group: pd.DataFrame) -> pd.Series:
        errors = (group["open"] - group["lobster"]).abs()
        counts = {"runs": group["run"].nunique(), "values": len(group)}
        return pd.Series(
            counts
            | {"r": group["open"].corr(group["lobster"]), "mean": errors.mean(), "largest": errors.max()}
        )

    return rows.groupby("quantity").apply(figures)


def _shells(folder: Path, record: Record) -> Iterator[Row]:
    for quantity, name in lists.NAMES.items():
        if not (path := outputs.find(folder, name)):
            continue
        listed = lists.read(path)
        shells: dict[tuple[str, Shell], list[float]] = {}
        for link, value in listed.values.items():
            if link.distance <= BOND_CUTOFF:
                pair = "-".join(sorted(listed.elements[atom] for atom in link[:2]))
                ours = min((record.bonds or {})[pair], key=lambda shell: abs(shell.distance - link.distance))
                shells.setdefault((pair, ours), []).append(value)
        yield from (
            (quantity, float(np.mean(values)), getattr(ours, quantity))
            for (_, ours), values in shells.items()
        )


def _shares(folder: Path, structure: Structure, record: Record) -> Iterator[Row]:
    path = outputs.find(folder, "DOSCAR.lobster") or outputs.find(folder, "DOSCAR.LSO.lobster")
    if path is None or record.shares is None:
        return
    dos = Doscar(path, structure_file=None, structure=structure).completedos
    if np.diff(dos.energies).max() > COARSEST_STEP:
        return
    # VASP may put the Fermi level anywhere in the gap, so the window is moved to the last state below it.
    below = dos.energies[(dos.energies < -0.05) & (dos.get_densities() > 1e-3)]
    inside = np.abs(dos.energies - (below.max() if below.max() < -0.2 else 0)) <= DOS_WINDOW
    states = {kind.name: part.get_densities()[inside].sum() for kind, part in dos.get_spd_dos().items()}
    yield from (
        ("share", n / sum(states.values()), getattr(record.shares, kind)) for kind, n in states.items()
    )


if __name__ == "__main__":
    table = compare(map(Path, sys.argv[1:]))
    print(table.round(4).to_string(), summary(table).round(4), sep="\n\n")

"""Γ-centred k-grids, chosen by the period of their supercell: how far a bond is from its alias."""

import itertools

import numpy as np
import spglib
from ase.geometry import minkowski_reduce

from xcorrect.engines.gpaw.worker.atomic import Reals
from xcorrect.engines.gpaw.worker.symmetry import TOLERANCE

Grid = tuple[int, int, int]


def period(lattice: Reals, grid: Grid) -> float:
    reduced, _ = minkowski_reduce(np.asarray(lattice) * np.array(grid)[:, None])
    return float(np.linalg.norm(reduced, axis=1).min())


def smallest_grid(lattice: Reals, least_period: float) -> Grid:
    """The grid of fewest points that has the lattice's symmetry and at least this period, in Å."""
    lattice = np.asarray(lattice)
    rotations = spglib.get_symmetry((lattice, [[0, 0, 0]], [1]), TOLERANCE)["rotations"].transpose(0, 2, 1)
    fewest = np.maximum(np.ceil(least_period / np.linalg.norm(lattice, axis=1)), 1).astype(int)
    enough = int(np.ceil(least_period * np.linalg.norm(np.linalg.inv(lattice), axis=0).max())) + 1
    grids = np.array(list(itertools.product(*(range(low, enough + 1) for low in fewest))))
    for rotation in rotations:
        grids = grids[(grids[:, :, None] * rotation % grids[:, None, :] == 0).all(axis=(1, 2))]
    ordered = ((a, b, c) for a, b, c in grids[np.argsort(grids.prod(axis=1), kind="stable")].tolist())
    return next(grid for grid in ordered if period(lattice, grid) >= least_period)

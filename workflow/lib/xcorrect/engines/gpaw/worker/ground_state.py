"""From a job's starting orders to the converged ground state.

Most SCF steps are taken on a coarse k-grid, where the magnetic orders are also compared. The final
grid, which is denser for a metal, then needs only a few.
"""

from typing import Any, NamedTuple

import numpy as np
from ase import Atoms
from gpaw.new.calculation import DFT

from xcorrect.engines.gpaw.protocol import Cell
from xcorrect.engines.gpaw.worker.assembly import Start
from xcorrect.engines.gpaw.worker.kgrid import Grid, smallest_grid
from xcorrect.engines.gpaw.worker.relaxation import relax
from xcorrect.engines.gpaw.worker.scf import FINAL, ROUGH, Solver, band_gap, moments, total_energy
from xcorrect.errors import CalculationError

# A coarse grid can miss where bands cross, so a small gap counts as none.
METAL_BELOW = 0.25
NARROW_BELOW = 3.0
VANISHED_MOMENT = 0.03
# These can order antiparallel even where parallel moments collapse.
ITINERANT_ANTIFERROMAGNETS = {"Cr", "Mn", "Fe"}


class Screened(NamedTuple):
    energy: float  # an atom
    atoms: Atoms
    density: Any
    gap: float


class GroundState(NamedTuple):
    dft: DFT
    grid: Grid
    tried: dict[str, float | None]


def find_ground_state(solver: Solver) -> GroundState:
    best, tried = _screen(solver)
    atoms, start, gap = best.atoms, Start(best.density), best.gap
    if solver.job["relax"]:
        # An error in the geometry enters the energy in second order only.
        coarser = 23 if gap < METAL_BELOW else 16
        atoms, start = relax(solver, atoms, _final_grid(solver, atoms, gap, coarser), start)
    grid = _final_grid(solver, atoms, gap)
    dft = solver.converge(atoms, grid, FINAL, start)
    if np.prod(denser := _final_grid(solver, atoms, band_gap(dft))) > np.prod(grid):
        grid, start = denser, Start(dft.density)
        del dft  # frees the wave functions
        dft = solver.converge(atoms, grid, FINAL, start)
    return GroundState(dft, grid, tried)


def _final_grid(solver: Solver, atoms: Atoms, gap: float, longest: float = np.inf) -> Grid:
    periods = solver.job["periods"]
    gapped = periods["narrow_gap"] if gap < NARROW_BELOW else periods["wide_gap"]
    return smallest_grid(atoms.cell, min(longest, periods["metal"] if gap < METAL_BELOW else gapped))


def _screen(solver: Solver) -> tuple[Screened, dict[str, float | None]]:
    results: list[Screened] = []
    tried: dict[str, float | None] = {}
    for name, cell in solver.job["orders"].items():
        try:
            results.append(_screen_order(solver, cell))
        except CalculationError:
            tried[name] = None
            if len(tried) == len(solver.job["orders"]) and not results:
                raise
            continue
        tried[name] = round(results[-1].energy, 5)
        collapsed = not results[-1].atoms.get_initial_magnetic_moments().any()
        if collapsed and len(tried) == 1 and not ITINERANT_ANTIFERROMAGNETS & set(cell["symbols"]):
            break
    magnetic = [result for result in results if result.atoms.get_initial_magnetic_moments().any()]
    # Collapsed orders are one state, and the first has the smallest cell.
    plain = [result for result in results if not result.atoms.get_initial_magnetic_moments().any()][:1]
    return min(magnetic + plain, key=lambda result: result.energy), tried


def _screen_order(solver: Solver, cell: Cell) -> Screened:
    atoms = Atoms(
        cell["symbols"],
        scaled_positions=cell["positions"],
        cell=cell["lattice"],
        magmoms=cell["moments"],
        pbc=True,
    )
    atoms.set_tags(np.sign(cell["moments"]) + 1)
    dft = solver.converge(atoms, smallest_grid(atoms.cell, solver.job["periods"]["coarse"]), ROUGH)
    if np.abs(moments(dft)).max() < VANISHED_MOMENT:
        atoms.set_initial_magnetic_moments(np.zeros(len(atoms)))
    return Screened(total_energy(dft) / len(atoms), atoms, dft.density, band_gap(dft))

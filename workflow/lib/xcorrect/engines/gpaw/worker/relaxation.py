"""Relaxing atoms and cell within their space group."""

from typing import Any, ClassVar

import numpy as np
from ase import Atoms
from ase.calculators.calculator import Calculator
from ase.constraints import FixSymmetry
from ase.filters import FrechetCellFilter
from ase.optimize import BFGS
from ase.units import Ha
from gpaw.new.calculation import DFT

from xcorrect.engines.gpaw.worker.assembly import Start
from xcorrect.engines.gpaw.worker.kgrid import Grid
from xcorrect.engines.gpaw.worker.scf import FOR_FORCES, Solver, total_energy
from xcorrect.errors import CalculationError

LARGEST_FORCE = 0.03
MOST_STEPS = 60
SMALL_SLOPE = 0.1  # eV an atom
CUTOFF_STEP = 0.04
# Soft or noisy coordinates are left once this many steps change the energy by less than this, in eV an atom.
PATIENCE, LEAST_GAIN = 2, 1e-3


class _Calculator(Calculator):
    implemented_properties: ClassVar = ["energy", "free_energy", "forces", "stress"]

    def __init__(self, solver: Solver, grid: Grid, start: Start) -> None:
        super().__init__()
        self._solver, self._grid, self.start = solver, grid, start
        self._slope = 0.0

    def calculate(self, atoms: Atoms, properties: Any = None, system_changes: Any = None) -> None:
        super().calculate(atoms, properties, system_changes)
        dft = self._solver.converge(_bare(atoms), self._grid, FOR_FORCES, self.start)
        self.start, energy = Start(dft.density, dft.ibzwfs), total_energy(dft)
        self.results = {"energy": energy, "free_energy": energy, "forces": dft.calculate_forces()}
        if not self._solver.job["fixed_cell"]:
            # GPAW's stress holds the number of plane waves fixed, which would shrink oxides by 5%.
            self._slope = self._slope or self._cutoff_slope(dft)
            pulay = 2 / 3 * self._slope / atoms.get_volume()
            self.results["stress"] = dft.calculate_stress() + pulay * np.repeat([1, 0], 3)

    def _cutoff_slope(self, dft: DFT) -> float:
        """dE / d ln(cutoff). GPAW's estimate from free atoms is a third too small where it matters."""
        cutoff = self._solver.job["cutoff"]
        estimate = float(cutoff * dft.setups.estimate_dedecut(cutoff / Ha))
        if abs(estimate) < SMALL_SLOPE * len(dft.atoms):
            return estimate
        lower, lowest = (
            total_energy(self._solver.converge(dft.atoms, self._grid, FOR_FORCES, self.start, fraction))
            for fraction in (1 - CUTOFF_STEP, 1 - 2 * CUTOFF_STEP)
        )
        return (3 * total_energy(dft) - 4 * lower + lowest) / (2 * CUTOFF_STEP)


def _bare(atoms: Atoms) -> Atoms:
    bare = atoms.copy()
    bare.set_constraint()
    return bare


def relax(solver: Solver, atoms: Atoms, grid: Grid, start: Start) -> tuple[Atoms, Start]:
    """The relaxed atoms, and their calculation to go on from."""
    atoms = atoms.copy()
    atoms.calc = calculator = _Calculator(solver, grid, start)
    atoms.set_constraint(FixSymmetry(atoms, symprec=1e-4, adjust_positions=True, adjust_cell=True))
    # With this factor a strain is about as stiff as a bond, whatever the size of the cell.
    free = atoms if solver.job["fixed_cell"] else FrechetCellFilter(atoms, exp_cell_factor=len(atoms) ** 0.5)
    optimizer = BFGS(free, logfile=None, alpha=30)
    energies = []
    for converged in optimizer.irun(fmax=LARGEST_FORCE, steps=MOST_STEPS):
        energies.append(atoms.get_potential_energy() / len(atoms))
        solver.log(
            f"Relaxation step {len(energies)}: {energies[-1]:.5f} eV/atom, {atoms.get_volume():.3f} Å³"
        )
        recent = energies[-PATIENCE - 1 :]
        if converged or (len(recent) > PATIENCE and max(recent) - min(recent) < LEAST_GAIN):
            return _bare(atoms), calculator.start
    raise CalculationError(f"the relaxation did not converge in {MOST_STEPS} steps")

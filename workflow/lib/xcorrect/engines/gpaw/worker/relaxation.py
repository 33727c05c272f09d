"""Relaxing atoms and cell within their space group."""

from typing import Any, ClassVar

from ase import Atoms
from ase.calculators.calculator import Calculator
from ase.constraints import FixSymmetry
from ase.filters import FrechetCellFilter
from ase.optimize import BFGS

from xcorrect.engines.gpaw.worker.assembly import Start
from xcorrect.engines.gpaw.worker.kgrid import Grid
from xcorrect.engines.gpaw.worker.scf import FOR_FORCES, Solver, total_energy
from xcorrect.errors import CalculationError

LARGEST_FORCE = 0.03
MOST_STEPS = 60
# Soft or noisy coordinates are left once this many steps change the energy by less than this, in eV an atom.
PATIENCE, LEAST_GAIN = 2, 1e-3


class _Calculator(Calculator):
    implemented_properties: ClassVar = ["energy", "free_energy", "forces", "stress"]

    def __init__(self, solver: Solver, grid: Grid, start: Start) -> None:
        super().__init__()
        self._solver, self._grid, self.start = solver, grid, start

    def calculate(self, atoms: Atoms, properties: Any = None, system_changes: Any = None) -> None:
        super().calculate(atoms, properties, system_changes)
        dft = self._solver.converge(_bare(atoms), self._grid, FOR_FORCES, self.start)
        self.start, energy = Start(dft.density, dft.ibzwfs), total_energy(dft)
        self.results = {"energy": energy, "free_energy": energy, "forces": dft.calculate_forces()}
        if not self._solver.job["fixed_cell"]:
            self.results["stress"] = dft.calculate_stress()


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

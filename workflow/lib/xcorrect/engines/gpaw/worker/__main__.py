"""Runs the job in the current folder, and leaves there its result or the cause of its failure."""

import json
from importlib.metadata import version
from pathlib import Path

import numpy as np
from ase.units import Ha
from gpaw.mpi import world
from gpaw.new.calculation import DFT
from gpaw.new.logger import Logger
from gpaw.new.xc import create_functional
from gpaw.utilities import pack_density

from xcorrect.engines.gpaw.protocol import FAILURE_FILE, JOB_FILE, RESULT_FILE, Job, Result
from xcorrect.engines.gpaw.worker.densities import write_densities
from xcorrect.engines.gpaw.worker.equivalent import SharedCorrection
from xcorrect.engines.gpaw.worker.functionals import Functional
from xcorrect.engines.gpaw.worker.ground_state import find_ground_state
from xcorrect.engines.gpaw.worker.kgrid import period
from xcorrect.engines.gpaw.worker.projection import project
from xcorrect.engines.gpaw.worker.scf import Solver, band_edges, moments, total_energy
from xcorrect.errors import CalculationError

OTHER_FUNCTIONALS = ("LDA", "PBE", "RPBE", "r2SCAN")


def run(job: Job) -> Result:
    solver = Solver(job, Logger("-", world))
    dft, grid, tried = find_ground_state(solver)
    top, gap = band_edges(dft)
    # The SCF ends on a mixed density; all that follows wants that of the wave functions.
    dft.density.update(dft.ibzwfs, ked=True)
    projection = None
    if analysis := job["analysis"]:
        projection = project(dft, top, analysis["bond_cutoff"], analysis["dos_window"])
        write_densities(dft, Path())
    atoms = dft.atoms
    return {
        "cell": {
            "symbols": atoms.get_chemical_symbols(),
            "lattice": atoms.cell.array.tolist(),
            "positions": atoms.get_scaled_positions().tolist(),
            "moments": moments(dft).tolist(),
        },
        "equivalent": dft.ibzwfs.ibz.symmetries.atommap_sa.min(axis=0).tolist(),
        "energy": total_energy(dft),
        "gap": gap,
        "other_energies": _other_energies(dft, job["functional"]),
        "tried": tried,
        "kgrid": grid,
        "kgrid_period": period(atoms.cell, grid),
        "steps": solver.steps,
        "retries": solver.retries,
        "valence": {setup.symbol: setup.Nv for setup in dft.setups},
        "potentials": {s.symbol: f"{s.symbol}.{s.data.name} {s.fingerprint[:8]}" for s in dft.setups},
        "versions": {name: version(name) for name in ("gpaw", "gpaw-data")},
        "projection": projection,
    }


def _other_energies(dft: DFT, own: str) -> dict[str, float]:
    """Other functionals on this density. They cost little, and show how much the choice matters."""

    def exchange_correlation(name: str) -> float:
        functional = create_functional(
            Functional(name, bounded=name != own).functional(), dft.pot_calc.fine_grid
        )
        correction = SharedCorrection(functional, dft.ibzwfs.ibz.symmetries, dft.setups)
        on_atoms = sum(
            correction(dft.setups[atom], np.array([pack_density(D_ii) for D_ii in D_sii]), a=atom)
            for atom, D_sii in dft.density.D_asii.items()
        )
        smooth = dft.pot_calc.calculate_non_selfconsistent_exc(functional, dft.density)
        return float(smooth + dft.ibzwfs.domain_comm.sum_scalar(float(on_atoms))) * Ha

    rest = total_energy(dft) - exchange_correlation(own)
    return {name: rest + exchange_correlation(name) for name in OTHER_FUNCTIONALS if name != own}


if __name__ == "__main__":
    try:
        name, text = RESULT_FILE, json.dumps(run(json.loads(Path(JOB_FILE).read_text())))
    except CalculationError as error:
        name, text = FAILURE_FILE, str(error)
    if world.rank == 0:
        Path(name).write_text(text)

"""One self-consistent calculation, with a ladder of more cautious settings for when it does not converge."""

import math
from typing import Any, NamedTuple

import numpy as np
from ase import Atoms
from ase.units import Ha
from gpaw import KohnShamConvergenceError
from gpaw.convergence_criteria import Energy
from gpaw.dft import Parameters
from gpaw.new.calculation import DFT
from gpaw.new.logger import Logger

from xcorrect.engines.gpaw.protocol import Job
from xcorrect.engines.gpaw.worker.assembly import Start, assemble
from xcorrect.engines.gpaw.worker.functionals import META_GGAS, Functional
from xcorrect.engines.gpaw.worker.kgrid import Grid
from xcorrect.engines.gpaw.worker.orbitals import basis_size, dataset
from xcorrect.engines.gpaw.worker.symmetry import operations
from xcorrect.errors import CalculationError


class Rung(NamedTuple):
    mixer: dict[str, Any]
    steps: int
    fast: bool = True
    moments: float = 1  # with less, it starts from free atoms with this share of their moments


LADDER = (
    Rung({"name": "msr1", "beta": 0.2}, 45),
    Rung({"name": "pulay", "beta": 0.1, "nmaxold": 12, "weight": 50}, 80),
    # Mixers stall near a high-spin state that the coarse k-grid has and the final one lacks.
    Rung({"name": "msr1", "beta": 0.2}, 45, moments=0.3),
    Rung({"name": "msr1", "beta": 0.02, "max_A": 0.1, "nmaxold": 16, "weight": 100}, 120, fast=False),
)


class Accuracy(NamedTuple):
    density: float  # electrons moved in the last step, for each valence electron
    energy: float  # eV an atom, over the last steps


ROUGH = Accuracy(3e-3, 2e-3)
FINAL = Accuracy(1e-3, 5e-4)
FOR_FORCES = Accuracy(5e-4, 5e-4)


class Solver:
    """Runs a job's SCF cycles, and counts their steps and retries."""

    def __init__(self, job: Job, log: Logger) -> None:
        self.job, self.log = job, log
        self.steps = self.retries = 0

    def converge(
        self,
        atoms: Atoms,
        grid: Grid,
        accuracy: Accuracy,
        start: Start | None = None,
        cutoff_fraction: float = 1,
    ) -> DFT:
        bands = self._bands(atoms)
        for rung in LADDER:
            if rung.moments < 1:
                atoms, start = atoms.copy(), None
                atoms.set_initial_magnetic_moments(rung.moments * atoms.get_initial_magnetic_moments())
            try:
                while True:
                    parameters = self._parameters(atoms, grid, accuracy, rung, bands, start)
                    parameters.mode.ecut *= cutoff_fraction
                    dft = assemble(atoms, parameters, self.log, start, rung.fast)
                    for _ in dft.iconverge():
                        self.steps += 1
                    if dft.comm.max_scalar(max(float(wfs.occ_n[-1]) for wfs in dft.ibzwfs)) < 0.02:
                        return dft
                    bands, start = bands + 2 + bands // 6, Start(dft.density)
            except (KohnShamConvergenceError, np.linalg.LinAlgError):
                self.retries += 1
                self.log("The SCF did not converge with", rung)
        raise CalculationError(f"the SCF did not converge with any of {len(LADDER)} mixer settings")

    def _bands(self, atoms: Atoms) -> int:
        datasets = [dataset(symbol, self.job["datasets"][symbol]) for symbol in atoms.symbols]
        majority = (sum(data.Nv for data in datasets) + abs(atoms.get_initial_magnetic_moments().sum())) / 2
        return max(sum(basis_size(data) for data in datasets), math.ceil(majority + 0.4 * len(atoms))) + 3

    def _parameters(
        self, atoms: Atoms, grid: Grid, accuracy: Accuracy, rung: Rung, bands: int, start: Start | None
    ) -> Parameters:
        job = self.job
        settled = 2 if start is not None and job["functional"] not in META_GGAS else 3
        return Parameters(
            mode={"name": "pw", "ecut": job["cutoff"], "force_complex_dtype": True},
            xc=Functional(job["functional"]),
            setups={symbol: dataset(symbol, name) for symbol, name in job["datasets"].items()},
            kpts={"size": grid, "gamma": True},
            gpts=None if start is None else start.density.nt_sR.desc.size_c,
            nbands=bands,
            spinpol=bool(atoms.get_initial_magnetic_moments().any()),
            symmetry=operations(atoms),
            occupations={"name": "fermi-dirac", "width": job["smearing"]},
            convergence={
                "density": accuracy.density,
                "eigenstates": accuracy.density / 2,
                "energy": Energy(accuracy.energy * len(atoms), relative=False, n_old=settled),
            },
            mixer=rung.mixer,
            maxiter=rung.steps,
        )


def total_energy(dft: DFT) -> float:
    return float(dft.energies.total_extrapolated * Ha)


def band_gap(dft: DFT) -> float:
    return band_edges(dft)[1]


def band_edges(dft: DFT) -> tuple[float, float]:
    """The highest occupied level and the gap, in eV. A gap needs whole bands to lie below all others."""
    energies_skn = _eigenvalues(dft)
    filled = dft.density.nvalence * len(energies_skn) / 2
    tops, bottoms = energies_skn.max(axis=1).ravel(), energies_skn.min(axis=1).ravel()
    order, count = np.argsort(tops, kind="stable"), math.ceil(filled - 1e-6)
    top, bottom = tops[order[:count]].max(), bottoms[order[count:]].min()
    if abs(filled - count) > 1e-6 or bottom <= top:
        return float(dft.ibzwfs.fermi_level * Ha), 0.0
    return float(top * Ha), float((bottom - top) * Ha)


def _eigenvalues(dft: DFT) -> Any:
    ibzwfs = dft.ibzwfs
    energies_skn = np.zeros((ibzwfs.nspins, len(ibzwfs.ibz), ibzwfs.nbands))
    for wfs in ibzwfs:
        energies_skn[wfs.spin, wfs.k] = wfs.eig_n
    ibzwfs.kpt_comm.sum(energies_skn)
    return energies_skn


def moments(dft: DFT) -> Any:
    return dft.density.calculate_magnetic_moments()[1][:, 2]

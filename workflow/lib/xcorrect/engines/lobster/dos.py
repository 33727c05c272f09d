"""DOSCAR.lobster: the shares of s, p, d and f states near the highest occupied level."""

import re
from pathlib import Path

import numpy as np
from pymatgen.core import Structure

from xcorrect.engines import outputs
from xcorrect.engines.vasp.vasprun import Run
from xcorrect.errors import CalculationError
from xcorrect.solids.record import DOS_WINDOW, Shares

NAME = "DOSCAR.lobster"
COARSEST_STEP = 0.25  # eV
BLUR = 0.1  # how far the conduction band's edge may reach below the Fermi level


def read_shares(path: Path, structure: Structure, run: Run | None) -> Shares | str:
    """The shares, or the reason why this file cannot give them."""
    lines = outputs.read_bytes(path).splitlines()
    with outputs.parsing(path):
        atoms, points, fermi_level = (
            int(lines[0].split()[0]),
            int(lines[5].split()[2]),
            float(lines[5].split()[3]),
        )
        headers = range(5 + points + 1, 5 + (atoms + 1) * (points + 1), points + 1)
        if len(lines) <= headers[-1] + points:
            raise ValueError("it ends before the last atom's states")
        if [int(re.findall(rb"Z= *(\d+)", lines[n])[0]) for n in headers] != list(structure.atomic_numbers):
            raise CalculationError(f"{NAME} belongs to another structure: its atoms differ")
        if run and run.fermi_level is not None and abs(run.fermi_level - fermi_level) > 0.01:
            raise CalculationError(
                f"{NAME} is stale: its Fermi level is {fermi_level:.3f} eV, "
                f"and that of vasprun.xml {run.fermi_level:.3f} eV"
            )
        # The energies are already relative to VASP's Fermi level, which may lie anywhere in a gap.
        energies, total_dos = np.loadtxt(lines[6 : 6 + points], usecols=(0, 1), unpack=True)
        if run is None:
            energies -= _valence_edge(energies, total_dos)
        elif run.gap:
            energies -= run.highest_occupied - fermi_level
        if energies[0] > -DOS_WINDOW or energies[-1] < DOS_WINDOW:
            return f"{NAME} covers {energies[0]:.2f} to {energies[-1]:.2f} eV, short of ±{DOS_WINDOW:g} eV"
        if (step := np.diff(energies).max()) > COARSEST_STEP:
            return f"the points of {NAME} are {step:.2f} eV apart, and {COARSEST_STEP} eV is the most allowed"

        inside = np.flatnonzero(np.abs(energies) <= DOS_WINDOW)
        states = dict.fromkeys("spdf", 0.0)
        for header in headers:
            orbitals = [name.lstrip("0123456789")[0] for name in lines[header].decode().split(";")[2].split()]
            table = np.loadtxt(lines[header + 1 + inside[0] : header + 2 + inside[-1]], ndmin=2)
            integrals = np.trapezoid(table[:, 1:], table[:, 0], axis=0).reshape(len(orbitals), -1).sum(axis=1)
            for orbital, integral in zip(orbitals, integrals, strict=True):
                states[orbital] += integral
        if not (total := sum(states.values())) > 0:
            return f"{NAME} has no states within {DOS_WINDOW:g} eV of the highest occupied level"
        return Shares(**{orbital: round(count / total, 5) for orbital, count in states.items()})


def _valence_edge(energies: np.ndarray, total_dos: np.ndarray) -> float:
    """Zero, unless there are no states just below it: then VASP put the Fermi level high in a gap."""
    top = float(energies[(energies < -BLUR) & (np.abs(total_dos) > 1e-3)].max(initial=-np.inf))
    return top if -np.inf < top < -BLUR - COARSEST_STEP and np.diff(energies).max() <= COARSEST_STEP else 0.0

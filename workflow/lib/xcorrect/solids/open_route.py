"""From a crystal structure to its record, with GPAW, bader and Chargemol."""

import os
import tempfile
import traceback
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pymatgen.core import Structure

from xcorrect.engines import bader, chargemol
from xcorrect.engines.gpaw import driver
from xcorrect.engines.gpaw.datasets import datasets
from xcorrect.engines.gpaw.protocol import BADER_FOLDER, CHARGEMOL_FOLDER, Cell, Job, Periods, Result
from xcorrect.engines.programs import find_program, require_environment
from xcorrect.errors import CalculationError, InputError
from xcorrect.solids.geometry import Bond, Neighbours, bond_shells, element_symbols, rounded
from xcorrect.solids.magnetic_orders import starting_orders
from xcorrect.solids.record import (
    BOND_CUTOFF,
    DOS_WINDOW,
    Failure,
    Magnetism,
    Quality,
    Record,
    Settings,
    Shares,
)
from xcorrect.solids.structures import read_structure, standardised

FUNCTIONALS = {"pbe": "PBE", "scan": "SCAN", "r2scan": "r2SCAN"}
CUTOFF = 520.0
SMEARING = 0.1
COMPOUND = Periods(coarse=10, wide_gap=17, narrow_gap=23, metal=27)
# An element's error enters every compound of it.
ELEMENT = Periods(coarse=10, wide_gap=17, narrow_gap=25, metal=36)
MOLECULE = Periods(coarse=0, wide_gap=0, narrow_gap=0, metal=0)
ENERGY_ONLY = dict.fromkeys(
    ("bader", "ddec", "bond_orders", "icohp", "icoop", "icobi", "shares"), "a reference needs only its energy"
)


@dataclass(frozen=True)
class Method:
    functional: str = "pbe"
    relax: bool = False
    launcher: Sequence[str] = ()  # starts GPAW's MPI ranks
    log: Path | None = None  # keeps GPAW's output


def attempt(compute: Callable[[], Record], record_id: str, formula: str = "") -> Record | Failure:
    """A record, or why this compound gives none. A fault of the machine is raised."""
    try:
        return compute()
    except (InputError, CalculationError) as error:
        cause = str(error)
    except (ArithmeticError, LookupError, TypeError, ValueError) as error:
        traceback.print_exc()
        cause = f"an unforeseen error: {error!r}"
    return Failure(id=record_id, formula=formula, cause=cause)


def structure_outcome(path: str | Path, record_id: str, method: Method) -> Record | Failure:
    """The record of a structure file, or why it gives none."""
    try:
        structure = read_structure(path)
    except InputError as error:
        return Failure(id=record_id, formula="", cause=str(error))
    return attempt(
        lambda: compound_record(structure, record_id, method), record_id, structure.reduced_formula
    )


def compound_record(structure: Structure, record_id: str, method: Method) -> Record:
    """The record with all that the 25 features need."""
    job = _job(standardised(structure), method, COMPOUND)
    job["analysis"] = {"bond_cutoff": BOND_CUTOFF, "dos_window": DOS_WINDOW}
    require_environment()
    find_program("bader"), find_program("chargemol")  # before the SCF is spent
    return _record(job, record_id, method)


def reference_record(structure: Structure, record_id: str, method: Method, *, molecule: bool) -> Record:
    """The energy of an element's reference phase. A molecule keeps its box."""
    job = _job(structure if molecule else standardised(structure), method, MOLECULE if molecule else ELEMENT)
    job["fixed_cell"] = molecule
    return _record(job, record_id, method)


def _job(structure: Structure, method: Method, periods: Periods) -> Job:
    chosen = datasets(set(element_symbols(structure)))
    return Job(
        orders={name: _cell(order) for name, order in starting_orders(structure).items()},
        functional=FUNCTIONALS[method.functional],
        cutoff=CUTOFF,
        smearing=SMEARING,
        datasets=chosen,
        periods=periods,
        relax=method.relax,
        fixed_cell=False,
        analysis=None,
    )


def _cell(order: Structure) -> Cell:
    return Cell(
        symbols=element_symbols(order),
        lattice=order.lattice.matrix.tolist(),
        positions=order.frac_coords.tolist(),
        moments=[float(moment) for moment in order.site_properties["magmom"]],
    )


def _record(job: Job, record_id: str, method: Method) -> Record:
    started = _cpu_seconds()
    with tempfile.TemporaryDirectory(prefix="xcorrect-") as scratch:
        folder = Path(scratch)
        result = driver.run(job, folder, method.log or folder / "gpaw.out", method.launcher)
        cell = result["cell"]
        structure = Structure(cell["lattice"], cell["symbols"], cell["positions"])
        neighbours = Neighbours(structure)
        parts, quality = _analysis(result, folder, structure, neighbours)
    return Record(
        id=record_id,
        elements=cell["symbols"],
        energy=round(result["energy"], 5),
        gap=round(result["gap"], 4),
        geometry=neighbours.geometry(),
        settings=Settings(
            engine="gpaw",
            functional=job["functional"],
            potentials=result["potentials"],
            cutoff=job["cutoff"],
            kgrid=result["kgrid"],
            smearing=job["smearing"],
            relaxed=job["relax"],
            versions=result["versions"],
        ),
        magnetism=_magnetism(result),
        other_energies={name: round(energy, 4) for name, energy in result["other_energies"].items()},
        quality=Quality(
            scf_steps=result["steps"],
            scf_retries=result["retries"],
            kgrid_period=round(result["kgrid_period"], 2),
            cpu_seconds=round(_cpu_seconds() - started, 1),
            **quality,
        ),
        **parts,
    )


def _analysis(
    result: Result, folder: Path, structure: Structure, neighbours: Neighbours
) -> tuple[dict[str, Any], dict[str, float]]:
    """The record's parts that come from the wave functions and densities, and their quality figures."""
    projection = result["projection"]
    if projection is None:
        return {"missing": ENERGY_ONLY}, {}
    equivalent, symbols = np.array(result["equivalent"]), result["cell"]["symbols"]
    basins = _bader_charges(folder / BADER_FOLDER, structure, result["valence"])
    chargemol.run(folder / CHARGEMOL_FOLDER, result["valence"])
    ddec = chargemol.read(folder / CHARGEMOL_FOLDER, structure)
    if ddec.bond_orders is None:
        raise CalculationError("Chargemol wrote no bond orders")
    parts = {
        "bader": neighbours.charges(_averaged(basins, equivalent)),
        "ddec": neighbours.ddec(
            *(_averaged(v, equivalent) for v in (ddec.charges, ddec.dipoles, ddec.bond_orders))
        ),
        "bonds": bond_shells(
            Bond(symbols[a], symbols[b], d, 0.5, *rest) for a, b, d, *rest in projection["bonds"]
        ),
        "shares": Shares(**dict(zip("spdf", rounded(projection["shares"]), strict=True))),
    }
    quality = {"spilling": projection["spilling"]}
    for scheme, charges in (("bader", basins), ("ddec", ddec.charges)):
        quality |= {f"{scheme}_imbalance": charges.mean(), f"{scheme}_spread": _spread(charges, equivalent)}
    return parts, dict(zip(quality, rounded(list(quality.values())), strict=True))


def _bader_charges(folder: Path, structure: Structure, valence: dict[str, float]) -> NDArray[np.float64]:
    """By the weight method, which needs no fine grid; by the default one where that fails.

    A maximum between equivalent atoms goes to one of them, which the average over them puts right.
    """
    try:
        bader.run(folder, weighted=True)
        return bader.read_charges(folder, structure, valence)
    except CalculationError:
        bader.run(folder)
        return bader.read_charges(folder, structure, valence)


def _averaged(values: NDArray[np.float64], equivalent: NDArray[np.intp]) -> NDArray[np.float64]:
    means: NDArray[np.float64] = (
        np.bincount(equivalent, values)[equivalent] / np.bincount(equivalent)[equivalent]
    )
    return means


def _spread(values: NDArray[np.float64], equivalent: NDArray[np.intp]) -> float:
    return float(max(np.ptp(values[equivalent == kind]) for kind in np.unique(equivalent)))


def _magnetism(result: Result) -> Magnetism:
    return Magnetism.of(
        rounded(result["cell"]["moments"], 2), result["tried"] if len(result["tried"]) > 1 else {}
    )


def _cpu_seconds() -> float:
    return sum(os.times()[:4])

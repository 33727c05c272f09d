"""A folder of finished VASP, LOBSTER, bader and Chargemol runs as a record. It is never written to."""

import tempfile
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from pymatgen.core import Lattice, Structure
from pymatgen.io.vasp import Kpoints, Poscar

from xcorrect.engines import bader, chargemol, outputs
from xcorrect.engines.lobster import dos, lists, report, results
from xcorrect.engines.vasp import densities, vasprun
from xcorrect.errors import InputError
from xcorrect.solids.geometry import Neighbours, element_symbols
from xcorrect.solids.layout import Layout
from xcorrect.solids.record import Quality, Record

MAX_ATOMS = 1000
SAME_ENERGY = 0.005  # eV/atom, between static runs of one calculation
STRUCTURE_FILES = ("CONTCAR", "POSCAR.lobster.vasp", "POSCAR")
NO_RUN = f"there is no {vasprun.NAME}"

Analyse = Literal["all", "compounds", "none"]


def read_folder(path: str | Path, record_id: str, *, analyse: Analyse = "all") -> Record:
    """Raises InputError or CalculationError for what cannot be trusted; what is absent is left empty.

    Of a folder that is not to be analysed, such as an elemental reference, only VASP's run is read.
    """
    try:
        return _read(Layout(Path(path)), record_id, analyse)
    except OSError as error:
        raise InputError(f"{error.filename or path}: {error.strerror or error}") from error


def _read(layout: Layout, record_id: str, analyse: Analyse) -> Record:
    lobster = layout.folder_of(*lists.NAMES.values(), dos.NAME, report.NAME)
    run, beside = _vasp_run(layout, lobster)
    structure = run.structure if run else _structure(layout, lobster)
    if len(structure) > MAX_ATOMS:
        raise InputError(f"the cell has {len(structure)} atoms, more than the limit of {MAX_ATOMS}")
    neighbours = Neighbours(structure)
    missing = _vasp_gaps(run)
    record = Record(
        id=record_id,
        elements=element_symbols(structure),
        energy=run.energy if run and "energy" not in missing else None,
        gap=run.gap if run else None,
        geometry=neighbours.geometry(),
        settings=run.settings if run else None,
        missing=missing,
    )
    if analyse == "none" or (analyse == "compounds" and len(record.counts) == 1):
        return record

    kgrid = run.settings.kgrid if run else _kgrid(lobster)
    period = _period(structure.lattice, kgrid) if kgrid else None
    projection = results.read(lobster or layout.root, structure, run, period)
    net, ddec, absent = _charges(layout, beside, structure, run.valence if run else None)
    summary, settings = projection.summary, record.settings
    if summary and settings:
        settings = settings.model_copy(update={"versions": settings.versions | {"lobster": summary.version}})
    parts = {
        "settings": settings,
        "bader": None if net is None else neighbours.charges(net),
        "ddec": None if ddec is None else neighbours.ddec(*ddec),
        "bonds": projection.bonds,
        "shares": projection.shares,
        "quality": Quality(
            scf_steps=run.scf_steps if run else None,
            spilling=summary.spilling if summary else None,
            bader_imbalance=None if net is None else round(float(net.mean()), 5),
            ddec_imbalance=None if ddec is None else round(float(ddec.charges.mean()), 5),
            kgrid_period=period,
        ),
        "missing": missing | projection.missing | absent,
    }
    return Record.model_validate(dict(record) | parts)


def _vasp_run(layout: Layout, lobster: Path | None) -> tuple[vasprun.Run | None, Path | None]:
    """The run and its folder. Among several, relaxations and band structures give way to the static run."""
    paths = [outputs.require(folder, vasprun.NAME) for folder in layout.holders(vasprun.NAME)]
    if not paths:
        return None, None
    if len(paths) > 1:
        static = [path for path in paths if vasprun.is_static(path)]
        paths = sorted(static or paths, key=lambda path: path.parent != lobster)
    run = vasprun.read(paths[0])
    for path in paths[1:]:
        other = vasprun.read(path)
        same = (
            other.structure.composition == run.structure.composition
            and other.settings.functional == run.settings.functional
            and abs(other.energy - run.energy) <= SAME_ENERGY * len(run.structure)
        )
        if not same:
            raise InputError(
                f"{layout.name(paths[0])} and {layout.name(path)} are different calculations: "
                "name a folder that holds one"
            )
    return run, paths[0].parent


def _vasp_gaps(run: vasprun.Run | None) -> dict[str, str]:
    if run is None:
        return {"energy": NO_RUN, "gap": NO_RUN}
    missing = {} if run.gap is not None else {"gap": "VASP had no empty bands: raise NBANDS"}
    if abs(run.charge) > 1e-3:
        missing["energy"] = f"the cell has a charge of {run.charge:+g} (NELECT)"
    return missing


def _structure(layout: Layout, lobster: Path | None) -> Structure:
    if lobster and (summary := outputs.find(lobster, report.NAME)):
        report.read(summary)  # a failed run explains more than the structure that it lacks
    for name in STRUCTURE_FILES:
        if holders := layout.holders(name):
            path = outputs.require(lobster if lobster and lobster in holders else holders[0], name)
            with outputs.parsing(path), warnings.catch_warnings(action="ignore"):
                poscar = Poscar.from_str(outputs.read_text(path), read_velocities=False)
            if not poscar.true_names:
                raise InputError(f"{name} does not name its elements, and {NO_RUN}")
            return poscar.structure
    raise InputError(
        f"there is no structure: none of {vasprun.NAME}, {', '.join(STRUCTURE_FILES)} is in the folder"
    )


def _kgrid(lobster: Path | None) -> tuple[int, ...] | None:
    if lobster is None or (path := outputs.find(lobster, "KPOINTS")) is None:
        return None
    with outputs.parsing(path):
        kpoints = Kpoints.from_str(outputs.read_text(path))
    return tuple(kpoints.kpts[0]) if kpoints.style.name in ("Gamma", "Monkhorst") else None


def _period(lattice: Lattice, kgrid: tuple[int, ...]) -> float:
    supercell = Lattice(lattice.matrix * np.array(kgrid)[:, None])
    return round(float(min(supercell.get_lll_reduced_lattice().abc)), 2)


def _charges(
    layout: Layout, beside: Path | None, structure: Structure, valence: Mapping[str, float] | None
) -> tuple[NDArray[np.float64] | None, chargemol.Analysis | None, dict[str, str]]:
    """Bader and DDEC6 charges, as the folder has them or else from its densities, and what is missing."""
    net = ddec = None
    if folder := layout.folder_of(bader.CHARGES):
        if valence:
            net = bader.read_charges(folder, structure, valence)
        else:
            bader.read_electrons(folder, structure)  # gives no charges, but a bad file is still refused
    if folder := layout.folder_of(chargemol.CHARGES):
        ddec = chargemol.read(folder, structure)

    complete = [
        f for f in layout.holders("CHGCAR") if all(f in layout.holders(n) for n in chargemol.DENSITIES)
    ]
    if valence and complete and (net is None or ddec is None):
        with tempfile.TemporaryDirectory(prefix="xcorrect-") as name:
            scratch = Path(name)
            densities.copy_for_analysis(
                beside if beside and beside in complete else complete[0], scratch, structure
            )
            if net is None:
                bader.run(scratch)
                net = bader.read_charges(scratch, structure, valence)
            if ddec is None:
                chargemol.run(scratch, valence)
                ddec = chargemol.read(scratch, structure)

    lacking = " and ".join(name for name in chargemol.DENSITIES if not layout.holders(name))
    why = f"no {lacking or 'folder with all three densities'} to compute it from" if valence else NO_RUN
    missing = {}
    if net is None:
        missing["bader"] = (
            f"there is no {bader.CHARGES}, and {why}" if valence else f"{NO_RUN} to give the valences"
        )
    if ddec is None:
        missing["ddec"] = missing["bond_orders"] = f"there is no {chargemol.CHARGES}, and {why}"
    elif ddec.bond_orders is None:
        missing["bond_orders"] = f"there is no {chargemol.BOND_ORDERS}"
    return net, ddec, missing

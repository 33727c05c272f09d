"""vasprun.xml, read strictly.

Nearly all of the file is tables that the record does not need. They are dropped as it streams past, and
pymatgen parses the rest: a run for LOBSTER then takes a tenth of the time, and little memory.
"""

import re
import tempfile
import warnings
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from pymatgen.core import Structure
from pymatgen.io.vasp import Vasprun

from xcorrect.engines import outputs
from xcorrect.errors import CalculationError, InputError
from xcorrect.solids.record import Settings

NAME = "vasprun.xml"
MAX_BYTES = 4 * 2**30
CHUNK = 2**18
LONGEST_TAG = 80
BULK = re.compile(
    rb'<(projected|total|partial|\w+_kpoints_opt)[ >]|<(varray) name="(?:kpointlist|weights|tetrahedronlist)"'
    rb"|<(eigenvalues)>"
)
GGA_NAMES = {"PE": "PBE", "PS": "PBEsol", "91": "PW91", "RP": "RPBE", "CA": "LDA"}


class Run(NamedTuple):
    structure: Structure
    settings: Settings
    valence: dict[str, float]
    energy: float  # at zero smearing
    charge: float  # of the cell
    gap: float | None  # None where no band is empty
    highest_occupied: float
    fermi_level: float | None
    spins: int
    forces_converged: bool
    scf_steps: int


def is_static(path: Path) -> bool:
    """Whether the run was meant as one self-consistent point. Looks at the head of the file only."""
    with outputs.parsing(path), outputs.open_bytes(path) as file:
        incar = file.read(2**16).partition(b"</incar>")[0]
    tags = {name: int(value) for name, value in re.findall(rb'name="(NSW|ICHARG)"> *(-?\d+)', incar)}
    return tags.get(b"NSW", 0) <= 0 and tags.get(b"ICHARG", 0) < 10


def read(path: Path, *, relaxing: bool = False) -> Run:
    """`relaxing` lets through a relaxation that ran out of steps, for a caller that will continue it."""
    with outputs.parsing(path):
        xml, eigenvalues = _slim(path)
        run = _parse(xml)
        _require_ground_state(run, relaxing)
        structure = run.final_structure
        types = re.findall(
            r"<rc><c> *(\d+)</c><c>[^<]*</c><c>[^<]*</c><c>([^<]*)</c><c>([^<]*)</c></rc>",
            xml.partition(b'name="atomtypes"')[2].partition(b"</array>")[0].decode("latin-1"),
        )
        counts, electrons = np.array([row[:2] for row in types], dtype=float).T
        elements = [structure[int(last) - 1].specie.symbol for last in np.cumsum(counts)]
        titles = [" ".join(row[2].split()) for row in types]
        spins = int(run.parameters["ISPIN"])
        levels = _levels(eigenvalues, spins)
        nelect = float(run.parameters["NELECT"])
        gap, highest = _gap(levels, nelect / (2 if spins == 1 and not _noncollinear(run) else 1))
        divisions = re.search(rb'<v[^>]*name="divisions"> *(\d+) +(\d+) +(\d+)', xml)
        fermi_level = re.search(rb'name="efermi">([^<]*)<', xml)
        settings = Settings(
            engine="vasp",
            functional=_functional(run, titles),
            potentials=_by_element("potentials", elements, titles),
            hubbard_u={e: u for e, u in _by_element("+U", elements, _hubbard(run, len(types))).items() if u},
            cutoff=run.incar.get("ENCUT", run.parameters.get("ENMAX")),
            kgrid=(int(divisions[1]), int(divisions[2]), int(divisions[3])) if divisions else None,
            smearing=run.parameters["SIGMA"] if run.parameters["ISMEAR"] >= -1 else None,
            relaxed=_moves_atoms(run),
            versions={"vasp": ".".join(re.findall(r"\d+", run.vasp_version)[:3])},
        )
        return Run(
            structure=structure,
            settings=settings,
            valence=_by_element("valences", elements, electrons.tolist()),
            energy=float(np.asarray_chkfinite(run.final_energy)),
            charge=float(counts @ electrons - nelect),
            gap=gap,
            highest_occupied=highest,
            fermi_level=float(fermi_level[1]) if fermi_level else None,
            spins=spins,
            forces_converged=run.converged_ionic,
            scf_steps=len(run.ionic_steps[-1]["electronic_steps"]),
        )


def _slim(path: Path) -> tuple[bytes, bytes]:
    """The XML without its bulk, and the last table of eigenvalues."""
    outputs.require_below(path, path.stat().st_size, MAX_BYTES)
    kept: list[bytes] = []
    eigenvalues: list[bytes] = []
    target: list[bytes] | None = kept
    buffer = closing = b""
    with outputs.open_bytes(path) as file:
        while chunk := file.read(CHUNK):
            outputs.require_below(path, file.tell(), MAX_BYTES)
            buffer += chunk
            while True:
                if closing and (end := buffer.find(closing)) >= 0:
                    if target is not None:
                        target.append(buffer[:end])
                    buffer, closing, target = buffer[end + len(closing) :], b"", kept
                elif not closing and (found := BULK.search(buffer)):
                    kept.append(buffer[: found.start()])
                    buffer, closing = buffer[found.end() :], b"</%b>" % (found[1] or found[2] or found[3])
                    target = (eigenvalues := []) if found[3] else None
                else:
                    break
            if target is not None:
                target.append(buffer[:-LONGEST_TAG])
            buffer = buffer[-LONGEST_TAG:]  # a tag may straddle two chunks
    if closing or b"</modeling>" not in buffer:
        raise CalculationError(f"{path.name} is truncated: VASP was stopped, or is still running")
    return b"".join([*kept, buffer]), b"".join(eigenvalues)


def _parse(xml: bytes) -> Vasprun:
    with tempfile.NamedTemporaryFile(suffix=".xml") as slim, warnings.catch_warnings(action="ignore"):
        slim.write(xml)
        slim.flush()
        try:
            return Vasprun(slim.name, parse_dos=False, parse_eigen=False, parse_potcar_file=False)
        except (SyntaxError, AttributeError, TypeError) as error:
            raise ValueError(str(error).replace(slim.name, NAME).partition(", line")[0]) from error


def _moves_atoms(run: Vasprun) -> bool:
    return bool(run.parameters["NSW"] > 0 and run.parameters["IBRION"] in (1, 2, 3))


def _noncollinear(run: Vasprun) -> bool:
    return bool(run.parameters.get("LNONCOLLINEAR") or run.parameters.get("LSORBIT"))


def _require_ground_state(run: Vasprun, relaxing: bool) -> None:
    parameters = run.parameters
    if parameters["ICHARG"] >= 10:
        raise CalculationError(f"the VASP run is not self-consistent (ICHARG = {parameters['ICHARG']})")
    if len(run.ionic_steps) > 1 and not _moves_atoms(run):
        raise CalculationError(
            f"the VASP run is neither static nor a relaxation (IBRION = {parameters['IBRION']})"
        )
    if not run.converged_electronic:
        raise CalculationError(
            f"VASP's electronic loop did not converge in NELM = {parameters['NELM']} steps"
        )
    # A soft stop (STOPCAR) ends the loop early and still closes the file.
    energies = [step["e_fr_energy"] for step in run.ionic_steps[-1]["electronic_steps"][-2:]]
    if not abs(energies[-1] - energies[0]) <= max(10 * parameters["EDIFF"], 1e-4):
        raise CalculationError("VASP's electronic loop was stopped before it converged")
    if not relaxing and not run.converged_ionic:
        raise CalculationError(f"VASP's relaxation did not converge in NSW = {parameters['NSW']} steps")


def _levels(table: bytes, spins: int) -> np.ndarray:
    """Energy and occupation, by spin, k-point and band."""
    if not table:
        raise CalculationError(f"{NAME} holds no eigenvalues")
    rows = re.sub(rb"<(?:set|/set|/array)[^>]*>", b"", table[table.index(b"<set") :])
    values = np.fromstring(rows.translate(None, b"<r/>"), sep=" ")
    return values.reshape(spins, table.count(b'"kpoint') // spins, -1, 2)


def _gap(levels: np.ndarray, filled_bands: float) -> tuple[float | None, float]:
    """The gap between the Kohn-Sham levels, and the highest occupied one."""
    energies, occupied = levels[..., 0], levels[..., 1] > 0.5
    highest = float(energies[occupied].max())
    if occupied.all():
        return None, highest
    counts = occupied.sum(axis=2)
    # In a metal the levels of a finite grid lie apart too, but a band crosses the Fermi level.
    if np.ptp(counts, axis=1).any() or abs(counts[:, 0].sum() - filled_bands) > 0.01:
        return 0.0, highest
    return max(0.0, round(float(energies[~occupied].min()) - highest, 4)), highest


def _functional(run: Vasprun, titles: list[str]) -> str:
    def tag(name: str) -> str:
        value = str(run.incar.get(name) or run.parameters.get(name) or "").strip().upper()
        return "" if value in ("--", "NONE", "F") else value

    # LMETAGGA is F even in a SCAN run.
    name = tag("XC") or tag("METAGGA") or tag("GGA")
    if not name:
        families = {title.split()[0] for title in titles}
        name = "PE" if "PAW_PBE" in families else "91" if "PAW_GGA" in families else "CA"
    parts = [(GGA_NAMES | {"R2SCAN": "r2SCAN"}).get(name, name)]
    if tag("LHFCALC"):
        parts.append(f"exact exchange (AEXX {tag('AEXX')}, HFSCREEN {tag('HFSCREEN') or 0})")
    if tag("IVDW"):
        parts.append(f"dispersion (IVDW {tag('IVDW')})")
    parts += [label for key, label in (("LUSE_VDW", "non-local vdW"), ("LSORBIT", "spin-orbit")) if tag(key)]
    return " + ".join(parts)


def _hubbard(run: Vasprun, types: int) -> list[float]:
    if not run.parameters.get("LDAU"):
        return [0.0] * types
    # The file's list of parameters may hold the first type's values only.
    shell, u, j = (
        np.atleast_1d(run.incar.get(name, run.parameters[name]))[:types]
        for name in ("LDAUL", "LDAUU", "LDAUJ")
    )
    return [round(float(value), 4) for value in (shell >= 0) * (u - j)]


def _by_element(what: str, elements: list[str], values: list[Any]) -> dict[str, Any]:
    """One element may be several atom types."""
    found: dict[str, Any] = {}
    for element, value in zip(elements, values, strict=True):
        if found.setdefault(element, value) != value:
            raise InputError(f"the atoms of {element} have different {what}: {found[element]} and {value}")
    return found

"""One compound through VASP and LOBSTER. Each run has its own folder, and a finished one is not repeated."""

import hashlib
import shutil
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pymatgen.core import Structure

from xcorrect.engines import outputs
from xcorrect.engines.licensed import Program
from xcorrect.engines.lobster import inputs as lobster_inputs
from xcorrect.engines.lobster import lists, report
from xcorrect.engines.vasp import inputs, vasprun
from xcorrect.engines.vasp.potentials import Potential, load_potentials
from xcorrect.errors import CalculationError
from xcorrect.files import write_atomically
from xcorrect.solids.geometry import element_symbols

# Tried in turn until the electronic loop converges.
LADDER: tuple[dict[str, Any], ...] = (
    {},
    {"ALGO": "All", "NELM": 400},
    {"ALGO": "Normal", "NELM": 400, "AMIX": 0.1, "BMIX": 0.0001, "AMIX_MAG": 0.4, "BMIX_MAG": 0.0001},
)
RELAXATIONS = 4
SETTLED_VOLUME = 0.01
STATIC_FOLDER = "static"
VASP_DONE, LOBSTER_DONE = "vasp.done", "lobster.done"
FOR_ANALYSIS = ("WAVECAR", "CONTCAR", "CHGCAR", "AECCAR0", "AECCAR2")


@dataclass(frozen=True)
class Recipe:
    """All that decides the result. How the programs are started is no part of it."""

    functional: str
    relax: bool
    potcars: str | None
    potentials: Mapping[str, str]
    incar: Mapping[str, Any]
    kpoint_length: float
    basis: Mapping[str, str]

    def potentials_for(self, structure: Structure) -> dict[str, Potential]:
        return load_potentials(self.potcars, dict.fromkeys(element_symbols(structure)), self.potentials)


def run(orders: Mapping[str, Structure], folder: Path, recipe: Recipe, vasp: Program) -> None:
    """Ends with the lowest magnetic order in STATIC_FOLDER, and with lobsterin unless it is an element."""
    structure = _lowest(orders, folder, recipe, vasp)
    if len(structure.composition) == 1:
        _converge(structure, folder / STATIC_FOLDER, recipe, inputs.ENERGY_ONLY, vasp)
        return
    chosen = recipe.potentials_for(structure)
    basis = lobster_inputs.choose_basis(chosen, recipe.basis)
    tags = inputs.static_tags(structure, chosen, lobster_inputs.basis_size(basis, element_symbols(structure)))
    _converge(structure, folder / STATIC_FOLDER, recipe, tags, vasp, lobster_inputs.lobsterin(basis))


def project(folder: Path, lobster: Program) -> None:
    """Runs LOBSTER in the static run's folder, and then frees the space of the wave functions."""
    if (folder / "lobsterin").is_file() and not (folder / LOBSTER_DONE).is_file():
        for stale in [*folder.glob("*.lobster"), *folder.glob(report.NAME)]:
            stale.unlink()
        status = lobster.run(folder)
        if (path := outputs.find(folder, report.NAME)) is None:
            said = outputs.last_words(lobster.log(folder))
            raise CalculationError(f"LOBSTER failed (exit status {status}): {said}")
        report.read(path)
        outputs.require(folder, lists.NAMES["icohp"])
        (folder / LOBSTER_DONE).touch()
    (folder / "WAVECAR").unlink(missing_ok=True)


def _lowest(orders: Mapping[str, Structure], folder: Path, recipe: Recipe, vasp: Program) -> Structure:
    if len(orders) == 1 and not recipe.relax:
        return next(iter(orders.values()))
    found, errors = [], []
    for name, order in orders.items():
        try:
            if recipe.relax:
                found.append(_relax(order, folder / name, recipe, vasp))
            else:
                energy = _converge(order, folder / name, recipe, inputs.ENERGY_ONLY, vasp).energy
                found.append((energy / len(order), order))
        except CalculationError as error:
            errors.append(error)
    if not found:
        raise errors[0]
    return min(found, key=lambda pair: pair[0])[1]


def _relax(structure: Structure, folder: Path, recipe: Recipe, vasp: Program) -> tuple[float, Structure]:
    """The energy an atom, and the cell. Restarts until the volume stays, as the basis is the first cell's."""
    for number in range(1, RELAXATIONS + 1):
        result = _converge(
            structure, folder / f"relax{number}", recipe, inputs.relaxation_tags(structure), vasp
        )
        change = abs(result.structure.volume / structure.volume - 1)
        structure = result.structure.copy(site_properties=structure.site_properties)
        if result.forces_converged and change < SETTLED_VOLUME:
            return result.energy / len(structure), structure
    raise CalculationError(f"VASP's relaxation did not converge in {RELAXATIONS} runs")


def _converge(
    structure: Structure,
    folder: Path,
    recipe: Recipe,
    tags: Mapping[str, Any],
    vasp: Program,
    lobsterin: str = "",
) -> vasprun.Run:
    def files(remedy: Mapping[str, Any]) -> dict[str, str]:
        all_tags = {**tags, **recipe.incar, **remedy}
        texts = inputs.files(structure, recipe.functional, all_tags, chosen, recipe.kpoint_length)
        return texts | ({"lobsterin": lobsterin} if lobsterin else {})

    chosen = recipe.potentials_for(structure)
    done, stamp = folder / VASP_DONE, hashlib.sha256(repr(files({})).encode()).hexdigest()
    if done.is_file() and done.read_text() == stamp:
        return _result(folder, structure, recipe)
    for remedy in LADDER:
        # VASP would restart from a killed run's files, and we would read its stale results.
        done.unlink(missing_ok=True)
        if folder.exists():
            shutil.rmtree(folder)
        for name, text in files(remedy).items():
            write_atomically(folder / name, text)
        status = vasp.run(folder)
        try:
            result = _result(folder, structure, recipe)
            for name in FOR_ANALYSIS if lobsterin else ():
                if outputs.require(folder, name).stat().st_size == 0:
                    raise CalculationError(f"{name} is empty")
        except CalculationError as error:
            cause = f"{error} (exit status {status}; it last said: {outputs.last_words(vasp.log(folder))})"
        else:
            write_atomically(done, stamp)
            return result
    raise CalculationError(f"VASP failed {len(LADDER)} times in {folder}: {cause}")


def _result(folder: Path, asked: Structure, recipe: Recipe) -> vasprun.Run:
    result = vasprun.read(outputs.require(folder, vasprun.NAME), relaxing=True)
    # A VASP that does not know a METAGGA may run on without it.
    if result.settings.functional.partition(" + ")[0] != recipe.functional:
        raise CalculationError(f"it ran {result.settings.functional}, and not {recipe.functional}")
    if element_symbols(result.structure) != element_symbols(asked):
        raise CalculationError(f"{vasprun.NAME} belongs to another structure")
    return result

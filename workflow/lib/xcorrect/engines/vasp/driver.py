"""One compound through VASP and LOBSTER, a step at a time. Each step has its own folder or files."""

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
from xcorrect.solids.geometry import element_symbols

# Tried in turn until the electronic loop converges.
LADDER: tuple[dict[str, Any], ...] = (
    {"ALGO": "Normal"},
    {"ALGO": "All", "NELM": 400},
    {"ALGO": "Normal", "NELM": 400, "AMIX": 0.1, "BMIX": 0.0001, "AMIX_MAG": 0.4, "BMIX_MAG": 0.0001},
)
RELAXATIONS = 4
SETTLED_VOLUME = 0.01


@dataclass(frozen=True)
class Recipe:
    """All that decides the result. How the programs are started is no part of it."""

    functional: str
    potcars: str | None
    potentials: Mapping[str, str]
    incar: Mapping[str, Any]
    kpoint_length: float
    basis: Mapping[str, str]

    def potentials_for(self, structure: Structure) -> dict[str, Potential]:
        return load_potentials(self.potcars, dict.fromkeys(element_symbols(structure)), self.potentials)


def relax(structure: Structure, folder: Path, recipe: Recipe, vasp: Program) -> Structure:
    """Restarts until the volume stays put, as the plane waves are those of the starting cell."""
    for _ in range(RELAXATIONS):
        run = _converge(structure, folder, recipe, inputs.relaxation_tags(structure), vasp)
        change = abs(run.structure.volume / structure.volume - 1)
        structure = run.structure.copy(site_properties=structure.site_properties)
        if run.forces_converged and change < SETTLED_VOLUME:
            return structure
    raise CalculationError(f"VASP's relaxation did not converge in {RELAXATIONS} runs")


def static(structure: Structure, folder: Path, recipe: Recipe, vasp: Program) -> None:
    """Leaves the wave functions, the densities and lobsterin in the folder."""
    chosen = recipe.potentials_for(structure)
    basis = lobster_inputs.choose_basis(chosen, recipe.basis)
    tags = inputs.static_tags(structure, chosen, lobster_inputs.basis_size(basis, element_symbols(structure)))
    run = _converge(structure, folder, recipe, tags, vasp)
    outputs.require_same_atoms(
        vasprun.NAME,
        structure,
        run.structure.cart_coords,
        element_symbols(run.structure),
        run.structure.lattice.matrix,
    )
    for name in ("WAVECAR", "CONTCAR", "CHGCAR", "AECCAR0", "AECCAR2"):
        if outputs.require(folder, name).stat().st_size == 0:
            raise CalculationError(f"VASP left {name} empty; the disk may be full")
    (folder / "lobsterin").write_text(lobster_inputs.lobsterin(basis))


def project(folder: Path, lobster: Program) -> None:
    for stale in [*folder.glob("*.lobster"), *folder.glob(report.NAME)]:
        stale.unlink()
    status = lobster.run(folder)
    if (path := outputs.find(folder, report.NAME)) is None:
        raise CalculationError(
            f"LOBSTER failed (exit status {status}): {outputs.last_words(lobster.log(folder))}"
        )
    report.read(path)
    outputs.require(folder, lists.NAMES["icohp"])


def _converge(
    structure: Structure, folder: Path, recipe: Recipe, tags: Mapping[str, Any], vasp: Program
) -> vasprun.Run:
    chosen = recipe.potentials_for(structure)
    for rung, remedy in enumerate(LADDER):
        # VASP would restart from a killed run's files, and we would read its stale results.
        if folder.exists():
            shutil.rmtree(folder)
        folder.mkdir(parents=True)
        all_tags = {**tags, **recipe.incar, **remedy} if rung else {**tags, **remedy, **recipe.incar}
        inputs.write(folder, structure, recipe.functional, all_tags, chosen, recipe.kpoint_length)
        status = vasp.run(folder)
        try:
            run = vasprun.read(outputs.require(folder, vasprun.NAME), relaxing=True)
        except CalculationError as error:
            cause = f"{error} (exit status {status}; it last said: {outputs.last_words(vasp.log(folder))})"
            continue
        # A VASP that does not know a METAGGA may run on without it.
        if run.settings.functional.partition(" + ")[0] != recipe.functional:
            raise CalculationError(f"VASP ran {run.settings.functional}, and not {recipe.functional}")
        return run
    raise CalculationError(f"VASP failed {len(LADDER)} times: {cause}")

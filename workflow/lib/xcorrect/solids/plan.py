"""What the config's `solids` section asks of the workflow. Importing it costs the Snakefile nothing."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from xcorrect.errors import InputError
from xcorrect.solids.embedded import embedded_functionals
from xcorrect.solids.inputs import Compound, read_compounds

BATCH = 100  # folders a job
ELEMENT_ATOMS = 16  # what a reference phase is taken to cost: its cell is small, but its k-grid dense


class Cell(NamedTuple):
    atoms: int
    elements: frozenset[str]


class Plan:
    def __init__(self, config: Mapping[str, Any]) -> None:
        solids = config["solids"]
        self.engine: str = solids["engine"]
        self.is_embedded = not (solids["compounds"] or solids["table"])
        self.functionals: list[str] = solids["functionals"] or (
            embedded_functionals() if self.is_embedded else ["pbe"]
        )
        if solids["compounds"] and solids["table"]:
            raise InputError("config: solids: give `compounds` or `table`, not both")
        if solids["table"] and not Path(solids["table"]).is_file():
            raise InputError(f"config: solids.table: there is no file {solids['table']}")
        self.compounds: list[Compound] = []
        if solids["compounds"]:
            self.compounds = read_compounds(solids["compounds"], solids["enthalpy_unit"])
        self.structure_files = {row.cell: row.path for row in self.compounds if row.cell}
        folders = [(row.name, row.path) for row in self.compounds if not row.cell]
        self.batches = [folders[start : start + BATCH] for start in range(0, len(folders), BATCH)]
        self._require_possible(config, next((path for _, path in folders if Path(path).is_dir()), None))

    def _require_possible(self, config: Mapping[str, Any], folder: str | None) -> None:
        """Refuses now what would otherwise be refused after the DFT."""
        if self.is_embedded and (lacking := set(self.functionals) - set(embedded_functionals())):
            raise InputError(
                f"config: solids.functionals: no {min(lacking)} table is embedded; give `compounds`"
            )
        if (folder or config["solids"]["table"]) and len(self.functionals) > 1:
            raise InputError(
                "config: solids.functionals: name the one functional of your finished calculations"
            )
        if self.structure_files and folder and self.engine != "vasp":
            raise InputError(
                f"these energies cannot be compared: {folder} is a VASP calculation, but "
                f"{next(iter(self.structure_files.values()))} would be computed with GPAW; "
                "set solids.engine to vasp"
            )
        potcars = config["programs"]["vasp"]["potcars"]
        if (
            self.structure_files
            and self.engine == "vasp"
            and not (potcars and Path(potcars).expanduser().is_dir())
        ):
            raise InputError(
                f"config: programs.vasp.potcars must name the folder of potentials, not {potcars}"
            )

    def atoms(self, cell: str) -> int:
        """In the cell that is computed. An element's symbol stands for its reference phase."""
        return _cell(self.structure_files[cell]).atoms if cell in self.structure_files else ELEMENT_ATOMS

    def lacking_references(self) -> list[str]:
        """Elements of the structure files that no row is known to be of."""
        cells = [_cell(path).elements for path in self.structure_files.values()]
        own = {element for elements in cells if len(elements) == 1 for element in elements}
        own |= {row.formula or row.name for row in self.compounds if not row.cell}
        return sorted(set().union(*cells) - own)


@cache
def _cell(path: str) -> Cell:
    from xcorrect.solids.structures import read_structure, standardised

    try:
        structure = standardised(read_structure(path))
    except InputError:  # its job will record why
        return Cell(1, frozenset())
    return Cell(len(structure), frozenset(structure.symbol_set))

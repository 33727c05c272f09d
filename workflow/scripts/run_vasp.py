from pathlib import Path
from typing import TYPE_CHECKING

from pymatgen.core import Structure

from xcorrect.engines.licensed import Program, launcher
from xcorrect.engines.vasp.driver import Recipe
from xcorrect.logs import logged
from xcorrect.solids.elements import starting_phase
from xcorrect.solids.open_route import FUNCTIONALS
from xcorrect.solids.structures import read_structure
from xcorrect.solids.vasp_route import run_vasp

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake


def load() -> Structure:
    if snakemake.params.structure:
        return read_structure(snakemake.params.structure)
    return starting_phase(snakemake.wildcards.cell, Path(*snakemake.input))


programs = snakemake.config["programs"]
under_slurm = snakemake.resources.get("mpi") == "srun"
mpi = programs["mpi"] or ("srun -n {ranks}" if under_slurm else "mpirun -np {ranks}")
vasp = Program(
    "vasp", programs["vasp"]["command"], programs["vasp"]["modules"], launcher(mpi, snakemake.threads)
)
recipe = Recipe(FUNCTIONALS[snakemake.wildcards.functional_name], **snakemake.params.recipe)
with logged(snakemake.log[0]):
    run_vasp(load, Path(snakemake.output[0]), recipe, vasp)

from typing import TYPE_CHECKING

from xcorrect.logs import logged
from xcorrect.reactions.levels import Level
from xcorrect.reactions.molecule import Molecule
from xcorrect.reactions.record import write_records

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    from xcorrect.engines.pyscf_batch import attempt  # names the extra to install, if it is missing

    record = attempt(
        Molecule.build(**snakemake.params.molecule),
        Level.parse(snakemake.wildcards.level),
        max_cycles=snakemake.params.max_cycles,
        memory_mb=snakemake.resources.mem_mb // 2,  # for the integrals, and as much for the grid
    )
    write_records([record], snakemake.output[0])

from pathlib import Path
from typing import TYPE_CHECKING

from xcorrect.engines.orca import run_orca
from xcorrect.logs import logged
from xcorrect.reactions.levels import Level
from xcorrect.reactions.molecule import Molecule
from xcorrect.reactions.record import write_records

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    record = run_orca(
        Molecule.build(**snakemake.params.molecule),
        Level.parse(snakemake.wildcards.level),
        folder=Path(snakemake.output[0]).with_suffix(""),
        command=snakemake.config["reactions"]["orca"]["command"],
        processes=snakemake.threads,
        memory_mb=snakemake.resources.mem_mb,
        max_cycles=3 * snakemake.params.max_cycles,
    )
    write_records([record], snakemake.output[0])

from pathlib import Path
from typing import TYPE_CHECKING

from xcorrect.logs import logged
from xcorrect.reactions.built_in import built_in_set
from xcorrect.reactions.levels import Level

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    from xcorrect.engines.pyscf_batch import complete  # names the extra to install, if it is missing

    level = Level.parse(snakemake.wildcards.level)
    reactions = built_in_set(snakemake.wildcards.stored, snakemake.input.get("source"), level)
    # Snakemake deletes the output of a killed job, so the work in progress has another name.
    unfinished = Path(snakemake.output[0]).with_suffix(".unfinished")
    complete(reactions.molecules.values(), level, unfinished)
    unfinished.replace(snakemake.output[0])

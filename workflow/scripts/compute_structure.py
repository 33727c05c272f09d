from pathlib import Path
from typing import TYPE_CHECKING

from xcorrect.logs import logged
from xcorrect.solids.open_route import Method, structure_outcome
from xcorrect.solids.store import write_outcomes

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

params, log = snakemake.params, snakemake.log[0]
method = Method(snakemake.wildcards.functional_name, params.relax, params.launcher, Path(log))
with logged(log):
    write_outcomes(
        snakemake.output[0], [structure_outcome(params.structure, snakemake.wildcards.cell, method)]
    )

from pathlib import Path
from typing import TYPE_CHECKING

from xcorrect.logs import logged
from xcorrect.solids.open_route import Method, structure_outcome
from xcorrect.solids.store import write_outcomes

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

method = Method(
    snakemake.wildcards.functional_name,
    snakemake.params.relax,
    snakemake.params.launcher,
    Path(snakemake.log[0]),
)
with logged(snakemake.log[0]):
    write_outcomes(
        snakemake.output[0], [structure_outcome(snakemake.input[0], snakemake.wildcards.cell, method)]
    )

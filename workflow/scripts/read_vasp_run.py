from pathlib import Path
from typing import TYPE_CHECKING

from xcorrect.logs import logged
from xcorrect.solids.store import write_outcomes
from xcorrect.solids.vasp_route import read_run

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    outcome = read_run(
        Path(*snakemake.input.verdict), snakemake.wildcards.cell, relaxed=snakemake.params.relaxed
    )
    write_outcomes(snakemake.output[0], [outcome])

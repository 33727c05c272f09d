from pathlib import Path
from typing import TYPE_CHECKING

from xcorrect.logs import logged
from xcorrect.solids.elements import element_outcome
from xcorrect.solids.open_route import Method
from xcorrect.solids.store import write_outcomes

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

method = Method(
    snakemake.wildcards.functional_name, launcher=snakemake.params.launcher, log=Path(snakemake.log[0])
)
with logged(snakemake.log[0]):
    outcome = element_outcome(snakemake.wildcards.element, Path(*snakemake.input), method)
    write_outcomes(snakemake.output[0], [outcome])

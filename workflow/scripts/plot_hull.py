from pathlib import Path
from typing import TYPE_CHECKING

from xcorrect.figures.solids.hull import hull
from xcorrect.figures.style import save
from xcorrect.logs import logged
from xcorrect.solids.summaries.results import Results

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    all_results = [Results(table, snakemake.params.hull_methods) for table in snakemake.input.tables]
    save(*hull(all_results, snakemake.wildcards.system), Path(snakemake.output[0]).with_suffix(""))

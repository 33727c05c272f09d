from pathlib import Path
from typing import TYPE_CHECKING

from xcorrect.figures.solids.explanation import dependence, error_against_feature
from xcorrect.figures.style import save
from xcorrect.logs import logged
from xcorrect.solids.summaries.results import Results

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    all_results = [Results(table) for table in snakemake.input.tables]
    draw = dependence if snakemake.wildcards.kind == "dependence" else error_against_feature
    for feature, files in snakemake.output.items():
        save(*draw(all_results, feature), Path(files[0]).with_suffix(""))

from pathlib import Path
from typing import TYPE_CHECKING

from xcorrect.figures.solids.accuracy import error_against_error, parity, violins
from xcorrect.figures.solids.explanation import impact, reliable_region
from xcorrect.figures.style import save
from xcorrect.logs import logged
from xcorrect.solids.summaries.results import Results

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    all_results = [Results(table) for table in snakemake.input.tables]
    model = snakemake.params.model
    drawn = {
        "parity": parity(all_results, model),
        "error_against_error": error_against_error(all_results, model),
        "violins": violins(all_results),
        "impact": impact(all_results),
        "reliable_region": reliable_region(all_results, model),
    }
    for name, (figure, numbers) in drawn.items():
        save(figure, numbers, Path(snakemake.output[name][0]).with_suffix(""))

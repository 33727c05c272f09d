from typing import TYPE_CHECKING

from xcorrect.logs import logged
from xcorrect.solids.evaluation.dataset import read_dataset
from xcorrect.solids.explanation.reliable_region import find_reliable_region

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    data = read_dataset(snakemake.input.table)
    outcome = find_reliable_region(data, snakemake.params.seed)
    outcome.write(snakemake.output, snakemake.log[0])

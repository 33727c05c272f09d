from typing import TYPE_CHECKING

from xcorrect.logs import logged
from xcorrect.solids.evaluation.dataset import read_dataset
from xcorrect.solids.stability.decomposition import decompositions
from xcorrect.tables import read_csv

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    data = read_dataset(snakemake.input.table)
    chosen = snakemake.input.get("hyperparameters")
    hyperparameters = read_csv(chosen) if chosen else None
    outcome = decompositions(
        data, snakemake.wildcards.method, hyperparameters, snakemake.params.seed, snakemake.params.hulls
    )
    outcome.write(snakemake.output, snakemake.log[0])

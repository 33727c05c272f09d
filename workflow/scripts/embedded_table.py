from typing import TYPE_CHECKING

from xcorrect.logs import logged
from xcorrect.solids.store import read_outcomes
from xcorrect.solids.table import formation_tables
from xcorrect.sources.experiment import experimental_enthalpies
from xcorrect.tables import write_csv

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    table, failures = formation_tables(
        read_outcomes(snakemake.input.compounds),
        read_outcomes(snakemake.input.elements),
        experimental_enthalpies(),
    )
    write_csv(table, snakemake.output.table, "%.6g")
    write_csv(failures, snakemake.output.failures)

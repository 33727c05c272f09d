from typing import TYPE_CHECKING

import pandas as pd

from xcorrect.logs import logged
from xcorrect.solids.ready_table import read_ready_table
from xcorrect.tables import write_csv

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    write_csv(read_ready_table(snakemake.input.table, snakemake.params.unit), snakemake.output.table, "%.10g")
    write_csv(pd.DataFrame(columns=["compound", "formula", "cause"]), snakemake.output.failures)

from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

from xcorrect.logs import logged
from xcorrect.reactions.engine_check import compare_engines
from xcorrect.reactions.levels import CHECKED_LEVELS
from xcorrect.reactions.record import read_records
from xcorrect.reactions.reference_check import compare_with_w4
from xcorrect.reactions.table import read_rows
from xcorrect.sources.ase_reactions import small_set
from xcorrect.sources.gmtkn55 import gmtkn55_set
from xcorrect.tables import write_csv

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    gmtkn55, orca = gmtkn55_set(Path(snakemake.input.source)), read_rows(snakemake.input.orca)
    files = zip(snakemake.input.records, CHECKED_LEVELS, strict=True)
    engines = pd.concat(compare_engines(gmtkn55, read_records(file), level, orca) for file, level in files)
    write_csv(engines, snakemake.output.engines, "%.4f")
    write_csv(compare_with_w4(small_set(), gmtkn55), snakemake.output.references, "%.3f")

from typing import TYPE_CHECKING

import pandas as pd

from xcorrect.logs import logged
from xcorrect.tables import read_csv, write_csv

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    write_csv(pd.concat(map(read_csv, snakemake.input)), snakemake.output[0])

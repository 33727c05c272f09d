import sys
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

from xcorrect.logs import logged
from xcorrect.reactions.table import LEFT_OUT_COLUMNS, write_tables
from xcorrect.sources.gmtkn55 import gmtkn55_set
from xcorrect.sources.paper_terms import paper_terms

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    terms = paper_terms(Path(snakemake.input.terms), gmtkn55_set(Path(snakemake.input.source)).reactions)
    parts = [(terms, pd.DataFrame(columns=LEFT_OUT_COLUMNS))]
    sys.stderr.write(write_tables(parts, snakemake.output.terms, snakemake.output.left_out))

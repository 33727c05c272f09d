import sys
from typing import TYPE_CHECKING

import pandas as pd

from xcorrect.logs import logged
from xcorrect.reactions.summary import summarise
from xcorrect.reactions.table import read_rows
from xcorrect.tables import write_csv

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    tables = {}
    for name in ("predictions", "coefficients", "classifier", "importance"):
        parts = [read_rows(file) for file in snakemake.input[name]]
        tables[name] = pd.concat([part for part in parts if len(part)] or parts)
    if tables["predictions"].empty:
        name = snakemake.wildcards.reactions
        sys.stderr.write(f"{name} has no references to train on. Give it `role: test` and a `base`.\n")
    tables["metrics"] = summarise(tables["predictions"])
    for name, table in tables.items():
        write_csv(table, snakemake.output[name], "%.10g")

import sys
from typing import TYPE_CHECKING

from xcorrect.logs import logged
from xcorrect.reactions.built_in import built_in_set
from xcorrect.reactions.levels import STORED_LEVELS
from xcorrect.reactions.record import read_records
from xcorrect.reactions.table import tabulate, write_tables

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    reactions = built_in_set(snakemake.wildcards.reactions, snakemake.input.get("source"))
    files = zip(snakemake.input.records, STORED_LEVELS, strict=True)
    parts = [tabulate(reactions, read_records(file), level) for file, level in files]
    sys.stderr.write(write_tables(parts, snakemake.output.terms, snakemake.output.left_out))

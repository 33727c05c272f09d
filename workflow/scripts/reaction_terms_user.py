import sys
from typing import TYPE_CHECKING

from xcorrect.logs import logged
from xcorrect.reactions.plan import user_plans
from xcorrect.reactions.record import read_records
from xcorrect.reactions.table import tabulate, write_tables

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    plan = user_plans([snakemake.params.entry])[snakemake.wildcards.reactions]
    reactions = plan.load()
    reactions.read_outputs()
    records = [record for file in snakemake.input.records for record in read_records(file)]
    parts = [
        tabulate(reactions, [r for r in records if (r.functional, r.basis) == level], level)
        for level in plan.levels
    ]
    sys.stderr.write(write_tables(parts, snakemake.output.terms, snakemake.output.left_out))

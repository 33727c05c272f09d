import sys
from typing import TYPE_CHECKING

from xcorrect.logs import logged
from xcorrect.solids.inputs import read_compounds
from xcorrect.solids.store import read_outcomes
from xcorrect.solids.user_table import user_tables
from xcorrect.tables import write_csv

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    table, failures, missing, warning = user_tables(
        read_compounds(snakemake.input.compounds, snakemake.params.unit),
        read_outcomes(*snakemake.input.read),
        read_outcomes(*snakemake.input.computed),
        read_outcomes(*snakemake.input.references),
        snakemake.wildcards.functional_name,
    )
    write_csv(table, snakemake.output.table, "%.6g")
    write_csv(failures, snakemake.output.failures)
    write_csv(missing, snakemake.output.missing)

if warning:
    print(f"Warning: {warning}.", file=sys.stderr)
if len(failures):
    print(f"Failed: {len(failures)}. {snakemake.output.failures} says why.", file=sys.stderr)
if len(missing):
    print(
        f"Incomplete: {missing['compound'].nunique()}. {snakemake.output.missing} says why.", file=sys.stderr
    )

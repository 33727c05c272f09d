from typing import TYPE_CHECKING

from xcorrect.claims import write_claims
from xcorrect.logs import logged
from xcorrect.solids.summaries.paper import paper_against_here
from xcorrect.solids.summaries.results import Results
from xcorrect.solids.summaries.tables import TABLES, joined
from xcorrect.tables import write_csv

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    all_results = [Results(table, snakemake.params.hull_methods) for table in snakemake.input.tables]
    for name in TABLES:
        write_csv(joined(name, all_results), snakemake.output[name])
    claims = [claim for results in all_results for claim in paper_against_here(results)]
    write_claims(claims, snakemake.output.claims)

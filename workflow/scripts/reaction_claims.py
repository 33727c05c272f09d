from typing import TYPE_CHECKING

from xcorrect.claims import write_claims
from xcorrect.logs import logged
from xcorrect.reactions.paper_claims import paper_claims
from xcorrect.reactions.table import read_rows

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    tables = {name: read_rows(file) for name, file in snakemake.input.items() if name != "code"}
    write_claims(paper_claims(tables), snakemake.output[0])

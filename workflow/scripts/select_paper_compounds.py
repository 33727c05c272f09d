from typing import TYPE_CHECKING

from xcorrect.logs import logged
from xcorrect.solids.evaluation.paper_compounds import on_paper_compounds
from xcorrect.sources.bartel import read_bartel
from xcorrect.tables import read_csv, write_csv

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    table, bartel = read_csv(snakemake.input.table), read_bartel(snakemake.input.bartel)
    use_vasp_scan = snakemake.wildcards.solid_set == "vasp_scan"
    write_csv(on_paper_compounds(table, bartel, use_vasp_scan), snakemake.output[0])

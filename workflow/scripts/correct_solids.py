from typing import TYPE_CHECKING

from xcorrect.logs import logged
from xcorrect.solids.recommended.models import correct, read_models
from xcorrect.tables import parse_formula, read_csv, write_csv

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    table = read_csv(snakemake.input.table).dropna(subset="dHf_dft")
    table = table.loc[[len(parse_formula(formula)) > 1 for formula in table["formula"]]]
    write_csv(table[["compound"]].join(correct(table, read_models())), snakemake.output[0], "%.6f")

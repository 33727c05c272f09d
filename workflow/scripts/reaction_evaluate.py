from typing import TYPE_CHECKING

from xcorrect.logs import logged
from xcorrect.reactions.evaluation import evaluate
from xcorrect.reactions.levels import Level
from xcorrect.reactions.protocols import set_splits
from xcorrect.reactions.routed import RoutedRegression
from xcorrect.reactions.table import read_rows
from xcorrect.tables import write_csv

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    params, level = snakemake.params, Level.parse(snakemake.wildcards.level)
    base = read_rows(snakemake.input.base) if snakemake.input.get("base") else None
    splits = set_splits(read_rows(snakemake.input.terms), base, params.role, level, params.seed)
    for name, table in evaluate(splits, RoutedRegression(params.threshold, params.l2, params.seed)).items():
        write_csv(table, snakemake.output[name], "%.10g")

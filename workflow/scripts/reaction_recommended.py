from typing import TYPE_CHECKING

from xcorrect.errors import InputError
from xcorrect.logs import logged
from xcorrect.reactions.levels import Level
from xcorrect.reactions.protocols import set_splits
from xcorrect.reactions.recommended.evaluation import FEWEST_GROUPS, evaluate_recommended, fit_correction
from xcorrect.reactions.recommended.inputs import set_molecules
from xcorrect.reactions.table import read_rows
from xcorrect.tables import write_csv

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    files, params, level = snakemake.input, snakemake.params, Level.parse(snakemake.wildcards.level)
    own = set_molecules(snakemake.wildcards.reactions, files.get("source"), params.entry)
    base = set_molecules(params.base, files.get("base_source")) if params.base else {}
    known, tested = (base, own) if params.role == "test" else (base | own, base | own)
    base_terms = read_rows(files.base) if params.base else None
    splits = set_splits(read_rows(files.terms), base_terms, params.role, level, params.seed)
    if snakemake.output.get("predictions"):
        write_csv(evaluate_recommended(splits, known, tested), snakemake.output.predictions, "%.10g")
    elif splits and (correction := fit_correction(splits[0].train, known)):  # the first trains on all
        correction.write(snakemake.output.model)
    else:
        raise InputError(f"A model needs references and geometries for {FEWEST_GROUPS} subsets or reactions.")

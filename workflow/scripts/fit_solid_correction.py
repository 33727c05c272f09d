from typing import TYPE_CHECKING

from xcorrect.logs import logged
from xcorrect.solids.evaluation.dataset import read_dataset
from xcorrect.solids.recommended.fitting import fit_correction, fit_for_vasp

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    data = read_dataset(snakemake.input.table)
    fit = fit_for_vasp if snakemake.wildcards.get("engine") == "vasp" else fit_correction
    fit(data).write(snakemake.output[0])

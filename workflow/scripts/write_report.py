from typing import TYPE_CHECKING

from xcorrect.files import write_atomically
from xcorrect.logs import logged
from xcorrect.report.page import Inputs, render

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    inputs = Inputs(*(snakemake.input.get(name, []) for name in Inputs._fields))
    write_atomically(snakemake.output[0], render(inputs, snakemake.params.config))

from pathlib import Path
from typing import TYPE_CHECKING

from xcorrect.engines.licensed import Program
from xcorrect.logs import logged
from xcorrect.solids.vasp_route import run_lobster

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

settings = snakemake.config["programs"]["lobster"]
lobster = Program("lobster", settings["command"], settings["modules"], threads=snakemake.threads)
with logged(snakemake.log[0]):
    run_lobster(Path(snakemake.input[0]), Path(snakemake.output[0]), lobster)

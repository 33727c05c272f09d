from pathlib import Path
from typing import TYPE_CHECKING

from xcorrect.logs import logged
from xcorrect.solids.campaign import Task, missing_tasks, run_tasks
from xcorrect.solids.selection import candidates, choose, named

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

settings = snakemake.params.settings
with logged(snakemake.log[0]):
    table = candidates(Path(snakemake.input.structures), Path(snakemake.input.bartel))
    tasks: list[Task] = []
    for functional in settings["functionals"]:
        chosen = named(table, settings["only"]) if settings["only"] else choose(table, settings[functional])
        tasks += missing_tasks(chosen, functional, Path(snakemake.input.phases), settings["retry_failed"])
    run_tasks(tasks, snakemake.threads)

from pathlib import Path
from typing import TYPE_CHECKING

from xcorrect.logs import logged
from xcorrect.solids.campaign import Task, missing_tasks, run_tasks, stored_outcomes
from xcorrect.solids.selection import candidates, choose, named

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

settings = snakemake.params.settings
with logged(snakemake.log[0]):
    table = candidates(Path(snakemake.input.structures), Path(snakemake.input.bartel))
    tasks: list[Task] = []
    for functional in settings["functionals"]:
        stored = {outcome.id for outcome in stored_outcomes(functional)}
        only = settings["only"]
        chosen = named(table, only) if only else choose(table, settings[functional], stored)
        tasks += missing_tasks(chosen, functional, Path(snakemake.input.phases), settings["retry_failed"])
    run_tasks(tasks, snakemake.threads)

"""Computing the records that the embedded table still lacks."""

import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pandas as pd
from joblib import Parallel, delayed

from xcorrect.engines.programs import require_environment
from xcorrect.errors import MachineError, MissingProgramError
from xcorrect.solids.elements import element_outcome
from xcorrect.solids.embedded import STORE, compounds_file, elements_file
from xcorrect.solids.open_route import Method, structure_outcome
from xcorrect.solids.record import Failure
from xcorrect.solids.store import Outcome, add_outcome, read_outcomes


class Task(NamedTuple):
    label: str
    compute: Callable[[], Outcome]
    file: Path


def stored_outcomes(functional: str, store: Path = STORE) -> list[Outcome]:
    files = compounds_file(functional, store), elements_file(functional, store)
    return read_outcomes(*(file for file in files if file.exists()))


def missing_tasks(
    chosen: pd.DataFrame, functional: str, phases: Path, retry_failed: bool, store: Path = STORE
) -> Iterator[Task]:
    """The chosen compounds that have no outcome yet, each after the elements that it is the first to need."""
    stored = stored_outcomes(functional, store)
    done = {outcome.id for outcome in stored if not (retry_failed and isinstance(outcome, Failure))}
    method = Method(functional)
    for row in chosen.itertuples():
        for element in sorted(set(row.elements) - done):
            done.add(element)
            compute = partial(element_outcome, element, phases, method)
            yield Task(element, compute, elements_file(functional, store))
        if row.compound not in done:
            compute = partial(structure_outcome, row.path, row.compound, method)
            yield Task(f"{row.formula} ({row.compound})", compute, compounds_file(functional, store))


def run_tasks(tasks: list[Task], workers: int) -> None:
    """Each outcome is stored as soon as it is known, so a run may be stopped at any time."""
    if tasks:
        require_environment()
    pool = Parallel(workers, return_as="generator_unordered", batch_size=1)
    for number, report in enumerate(pool(delayed(_run)(task) for task in tasks), start=1):
        print(f"[{number}/{len(tasks)}] {report}", file=sys.stderr, flush=True)


def _run(task: Task) -> str:
    try:
        outcome = task.compute()
    except MissingProgramError:
        raise
    except MachineError as error:
        return f"{task.label} is left for the next run: {error}"
    add_outcome(task.file, outcome)
    if isinstance(outcome, Failure):
        return f"{task.label} failed: {outcome.cause}"
    return f"{task.label}: {outcome.quality.cpu_seconds:.0f} s"

"""The elemental energies that `predict` refers a compound to."""

import os
import tempfile
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from xcorrect.errors import InputError
from xcorrect.solids.elements import LISTED, element_outcome
from xcorrect.solids.embedded import elements_file
from xcorrect.solids.folder_batches import folder_outcome
from xcorrect.solids.inputs import calculation_path
from xcorrect.solids.open_route import Method
from xcorrect.solids.record import Failure, Record
from xcorrect.solids.store import Outcome, read_outcomes
from xcorrect.sources.retrieval import retrieve


def users_references(paths: Iterable[str | Path]) -> Iterator[Outcome]:
    """Each path is a finished calculation, or a folder that has one in each subfolder."""
    for path in map(calculation_path, map(Path, paths)):
        if not path.is_dir():
            raise InputError(f"the references {path} are not a folder")
        inner = sorted(each for each in path.iterdir() if each.is_dir() and not each.name.startswith("."))
        for folder in [path] if any(path.glob("vasprun.xml*")) or not inner else inner:
            yield folder_outcome(str(folder), str(folder), analyse="none")


class OpenReferences:
    """Those of the open route: stored with the project, or else computed once."""

    def __init__(self, functional: str, progress: Callable[[str], object]) -> None:
        self._functional, self._progress = functional, progress
        stored = elements_file(functional)
        self._outcomes = (
            {outcome.id: outcome for outcome in read_outcomes(stored)} if stored.is_file() else {}
        )

    def of(self, element: str) -> Record:
        if element not in self._outcomes:
            self._progress(f"Computing the reference phase of {element}")
            with tempfile.TemporaryDirectory(prefix="xcorrect-") as scratch:
                phases = Path(scratch, "phases")
                if element in LISTED:
                    retrieve("element_phases", phases, os.environ.get("XCORRECT_MIRROR"))
                self._outcomes[element] = element_outcome(element, phases, Method(self._functional))
        if isinstance(outcome := self._outcomes[element], Failure):
            raise InputError(f"the reference phase of {element} failed: {outcome.cause}")
        return outcome

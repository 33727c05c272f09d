"""From a crystal structure to its record with VASP and LOBSTER, in three steps that are each a job.

A step leaves a verdict: a file that is empty, or says why the compound failed. Later steps pass that on.
"""

from collections.abc import Callable
from pathlib import Path

from pymatgen.core import Structure

from xcorrect.engines.licensed import Program
from xcorrect.engines.vasp import driver
from xcorrect.errors import CalculationError, InputError
from xcorrect.files import write_atomically
from xcorrect.solids.folders import read_folder
from xcorrect.solids.magnetic_orders import starting_orders
from xcorrect.solids.open_route import attempt
from xcorrect.solids.record import Failure, Record
from xcorrect.solids.structures import standardised


def run_vasp(load: Callable[[], Structure], verdict: Path, recipe: driver.Recipe, vasp: Program) -> None:
    _judge(lambda: driver.run(starting_orders(standardised(load())), verdict.parent, recipe, vasp), verdict)


def run_lobster(earlier: Path, verdict: Path, lobster: Program) -> None:
    def project() -> None:
        _require_passed(earlier)
        driver.project(earlier.parent / driver.STATIC_FOLDER, lobster)

    _judge(project, verdict)


def read_run(earlier: Path, record_id: str, *, relaxed: bool) -> Record | Failure:
    """Runs bader and Chargemol on the way."""

    def read() -> Record:
        _require_passed(earlier)
        record = read_folder(earlier.parent / driver.STATIC_FOLDER, record_id, analyse="compounds")
        settings = record.settings and record.settings.model_copy(update={"relaxed": relaxed})
        return record.model_copy(update={"settings": settings})

    return attempt(read, record_id)


def _judge(step: Callable[[], None], verdict: Path) -> None:
    try:
        step()
    except (InputError, CalculationError) as error:
        write_atomically(verdict, f"{error}\n")
    else:
        write_atomically(verdict, "")


def _require_passed(verdict: Path) -> None:
    if cause := verdict.read_text(encoding="utf-8").strip():
        raise CalculationError(cause)

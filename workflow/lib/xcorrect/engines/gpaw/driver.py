"""Running the worker in GPAW's environment."""

import json
import os
import subprocess
from collections.abc import Sequence
from pathlib import Path

from xcorrect.engines import outputs
from xcorrect.engines.gpaw.protocol import FAILURE_FILE, JOB_FILE, RESULT_FILE, Job, Result
from xcorrect.engines.licensed import KILLED
from xcorrect.engines.programs import prefix, require_environment
from xcorrect.errors import CalculationError, MachineError
from xcorrect.paths import PACKAGE

ENVIRONMENT = {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "PYTHONNOUSERSITE": "1",
    # Otherwise glibc maps and zeroes fresh memory for every large temporary array.
    "MALLOC_MMAP_THRESHOLD_": str(2**28),
    "MALLOC_TRIM_THRESHOLD_": str(2**28),
}
# Settings of another Python or another GPAW, which must not reach the pinned one.
FOREIGN = ("PYTHONPATH", "PYTHONHOME", "GPAW_")


def run(job: Job, folder: Path, log: Path, launcher: Sequence[str] = ()) -> Result:
    """Runs a job in an empty folder. `launcher` starts MPI ranks, as in `mpiexec -n 4`."""
    require_environment()
    programs = prefix() / "bin"
    (folder / JOB_FILE).write_text(json.dumps(job))
    # The worker imports this package through the link, and none of the libraries installed beside it.
    (folder / PACKAGE.name).symlink_to(PACKAGE)
    environment = {name: value for name, value in os.environ.items() if not name.startswith(FOREIGN)}
    environment |= ENVIRONMENT | {"PATH": f"{programs}{os.pathsep}{os.environ['PATH']}"}
    if launcher:
        environment["GPAW_MPI_BACKEND"] = "cgpaw"
    command = [*launcher, str(programs / "python"), "-m", f"{__package__}.worker"]
    with log.open("w") as output:
        status = subprocess.run(
            command,
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            check=False,
        ).returncode
    if status in KILLED:
        raise MachineError("GPAW was killed, perhaps for lack of memory or time")
    if (folder / FAILURE_FILE).is_file():
        raise CalculationError((folder / FAILURE_FILE).read_text())
    if status != 0:
        raise CalculationError(f"GPAW failed (exit status {status}): {outputs.last_words(log, 1)}")
    result: Result = json.loads((folder / RESULT_FILE).read_text())
    return result

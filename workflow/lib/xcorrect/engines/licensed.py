"""Running a program that the lab has installed, as the config's `programs` section says."""

import os
import shlex
import signal
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from xcorrect.engines.outputs import last_words
from xcorrect.errors import MachineError, MissingProgramError

NOT_STARTED = (126, 127)
KILLED = {
    status for sent in (signal.SIGKILL, signal.SIGTERM, signal.SIGINT) for status in (-sent, 128 + sent)
}


def launcher(template: str, ranks: int) -> list[str]:
    """The words of `programs.mpi` for this many processes."""
    return shlex.split(template.replace("{ranks}", str(ranks))) if ranks > 1 else []


class Program(NamedTuple):
    name: str
    command: str
    modules: Sequence[str] = ()
    launch: Sequence[str] = ()
    threads: int = 1

    def run(self, folder: Path) -> int:
        """Gives the exit status, which proves nothing when it is 0. The output goes to `log(folder)`."""
        program, *arguments = shlex.split(self.command)
        if "/" in program:
            program = str(Path(program).expanduser().absolute())
        script = [
            *([f"module load {shlex.join(self.modules)} || exit 127"] if self.modules else []),
            *(
                f"command -v {word} >/dev/null || {{ echo {word} was not found; exit 127; }}"
                for word in map(shlex.quote, [*self.launch[:1], program])
            ),
            'ulimit -s "$(ulimit -H -s)"',  # both VASP and LOBSTER outgrow the usual stack
            f"exec {shlex.join([*self.launch, program, *arguments])}",
        ]
        # `module` is a function that only a login shell is sure to define. Its profile may change folder.
        shell = ["bash", *(["-l"] if self.modules else []), "-c"]
        with self.log(folder).open("wb") as log:
            status = subprocess.run(
                [*shell, "\n".join([f"cd {shlex.quote(str(folder.absolute()))} || exit 127", *script])],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=subprocess.STDOUT,
                env=os.environ | {"OMP_NUM_THREADS": str(self.threads)},
                check=False,
            ).returncode
        if status in NOT_STARTED:
            raise MissingProgramError(
                f"{self.name} could not be started: {last_words(self.log(folder))}. "
                f"Check `programs.{self.name}` and `programs.mpi` in the config."
            )
        if status in KILLED:
            raise MachineError(f"{self.name} was killed in {folder}: {last_words(self.log(folder))}")
        return status

    def log(self, folder: Path) -> Path:
        return folder / f"{self.name}.out"

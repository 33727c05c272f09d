"""Measuring a call or a command, with all the processes that it starts."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple


class Timed(NamedTuple):
    cpu: float
    wall: float
    result: Any


def timed(work: Callable[[], object]) -> Timed:
    def cpu() -> float:
        return time.process_time() + sum(os.times()[2:4])

    started = cpu(), time.perf_counter()
    result = work()
    return Timed(cpu() - started[0], time.perf_counter() - started[1], result)


def command(arguments: Sequence[str | Path], folder: Path | None = None, memory: bool = True) -> str:
    """What `xcorrect ARGUMENTS` costs. Its `memory` never reads lower than that of this process."""
    with tempfile.TemporaryFile("w+") as log:
        line = [Path(sys.executable).with_name("xcorrect"), *arguments]
        cpu, wall, (_, status, usage) = timed(
            lambda: os.wait4(subprocess.Popen(line, cwd=folder, stdout=log, stderr=log).pid, 0)
        )
        if status:
            log.seek(0)
            raise SystemExit(log.read()[-3000:])
    return (
        f"{wall:.1f} s ({cpu:.1f} s of CPU)" + memory * f", largest process {usage.ru_maxrss / 1024:.0f} MB"
    )

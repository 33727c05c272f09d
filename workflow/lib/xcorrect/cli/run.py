"""`xcorrect run`: the installed workflow, in the current folder."""

import os
import sys
from typing import NoReturn

from xcorrect.paths import PROJECT


def main(arguments: list[str]) -> NoReturn:
    snakefile = PROJECT / "workflow" / "Snakefile"
    os.execv(sys.executable, [sys.executable, "-m", "snakemake", "--snakefile", str(snakefile), *arguments])

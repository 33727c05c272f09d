"""Finding the open programs, which `xcorrect setup` installs outside the Python environment."""

import os
import shutil
from pathlib import Path

from xcorrect.errors import MissingProgramError


def prefix() -> Path:
    """The conda environment of GPAW, bader and Chargemol."""
    data_home = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share")
    return Path(os.environ.get("XCORRECT_PROGRAMS") or data_home / "xcorrect" / "programs").absolute()


def find_program(name: str) -> Path:
    """The pinned copy of a program or, failing that, the one on the PATH."""
    found = shutil.which(name, path=prefix() / "bin") or shutil.which(name)
    if found is None:
        raise MissingProgramError(
            f"{name} is neither in {prefix()} nor on the PATH. Install it with `xcorrect setup`."
        )
    return Path(found)

"""Installing and finding the open programs, which live in a conda environment of their own."""

import os
import shutil
import subprocess
from pathlib import Path

import yaml

from xcorrect.errors import InputError, MachineError, MissingProgramError
from xcorrect.paths import ENVS

SPECIFICATION = ENVS / "gpaw.yaml"
CLIENTS = ("micromamba", "mamba", "conda")
# Either file marks a folder as ours to replace.
STAMP, UNFINISHED = "xcorrect-installed.yaml", "xcorrect-unfinished"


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


def is_installed() -> bool:
    """Whether the environment is complete, and the one that this release pins."""
    stamp = prefix() / STAMP
    return stamp.is_file() and yaml.safe_load(stamp.read_bytes()) == yaml.safe_load(
        SPECIFICATION.read_bytes()
    )


def require_environment() -> None:
    if not is_installed():
        raise MissingProgramError(
            f"The pinned GPAW is not installed in {prefix()}. Install it with `xcorrect setup`."
        )


def install() -> None:
    """Creates the environment from conda-forge, with whichever conda client is on the PATH."""
    client = next((found for name in CLIENTS if (found := shutil.which(name))), None)
    if client is None:
        raise MissingProgramError(
            f"GPAW comes from conda-forge, and none of {', '.join(CLIENTS)} is on the PATH. "
            "See https://mamba.readthedocs.io for micromamba, a single file."
        )
    target = prefix()
    if (target / STAMP).is_file() or (target / UNFINISHED).is_file():
        shutil.rmtree(target.resolve())
    elif target.exists() and any(target.iterdir()):
        raise InputError(f"{target} holds other files. Set XCORRECT_PROGRAMS to a new folder.")
    *conda, pip = yaml.safe_load(SPECIFICATION.read_bytes())["dependencies"]
    create = [client, "create", "--yes", "--prefix", str(target), "--override-channels", "-c", "conda-forge"]
    try:
        subprocess.run([*create, *conda], check=True)
        # conda-forge's older gpaw-data comes with GPAW, and is replaced.
        subprocess.run(
            [target / "bin" / "python", "-I", "-m", "pip", "install", "--no-deps", *pip["pip"]], check=True
        )
    except BaseException as error:
        if target.is_dir():
            (target / UNFINISHED).touch()
        if isinstance(error, subprocess.CalledProcessError):
            raise MachineError(f"installing into {target} failed; the messages above say why") from None
        raise
    shutil.copyfile(SPECIFICATION, target / STAMP)

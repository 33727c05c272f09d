"""Where the workflow's own files are, in a checkout and in an installed wheel."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
PROJECT = PACKAGE / "project" if (PACKAGE / "project").is_dir() else PACKAGE.parents[2]
RESOURCES = PROJECT / "resources"
ENVS = PROJECT / "envs"
SCHEMAS = PROJECT / "workflow" / "schemas"


def modules(*names: str) -> list[str]:
    """Source files of library modules or subpackages, such as "solids.features".

    A rule lists them as input, because Snakemake does not see edits to what a script imports.
    """
    files: list[Path] = []
    for name in names:
        stem = PACKAGE.joinpath(*name.split("."))
        files += sorted(stem.rglob("*.py")) if stem.is_dir() else [stem.with_suffix(".py")]
    return [str(file) for file in files]

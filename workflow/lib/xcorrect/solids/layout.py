"""Where the programs' outputs lie in a user's folder."""

import os
from collections import defaultdict
from pathlib import Path

from xcorrect.engines import outputs
from xcorrect.errors import CalculationError, InputError

DEPTH = 3  # levels of subfolders
MAX_ENTRIES = 20_000


class Layout:
    def __init__(self, root: Path) -> None:
        if not root.is_dir():
            raise InputError(f"{root} is not a folder")
        self.root = root
        self._holders: dict[str, list[Path]] = defaultdict(list)
        level, entries = [root], 0
        for _ in range(DEPTH + 1):
            below = []
            for folder in level:
                with os.scandir(folder) as listing:
                    visible = sorted((e.name, e.is_dir()) for e in listing if not e.name.startswith("."))
                if (entries := entries + len(visible)) > MAX_ENTRIES:
                    raise InputError(f"it holds more than the limit of {MAX_ENTRIES:,} files")
                below += [folder / name for name, is_folder in visible if is_folder]
                for name in {name.removesuffix(".gz") for name, is_folder in visible if not is_folder}:
                    self._holders[name].append(folder)
            level = below

    def holders(self, name: str) -> list[Path]:
        """The folders that hold the file, plain or gzipped, from the top down."""
        return self._holders[name]

    def folder_of(self, *names: str) -> Path | None:
        """The folder with the first of these files that exists. Copies elsewhere must be equal."""
        for name in names:
            if not self.holders(name):
                continue
            first, *others = (outputs.require(folder, name) for folder in self.holders(name))
            for other in others:
                if not outputs.same_content(first, other):
                    raise CalculationError(
                        f"{self.name(first)} and {self.name(other)} differ, so one is stale: remove it"
                    )
            return first.parent
        return None

    def name(self, path: Path) -> str:
        return str(path.relative_to(self.root))

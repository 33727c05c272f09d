"""Where the programs' outputs lie in a user's folder."""

import hashlib
import os
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from xcorrect.errors import CalculationError, InputError

DEPTH = 3  # levels of subfolders
MAX_ENTRIES = 20_000


def _files(root: Path) -> Iterator[os.DirEntry[str]]:
    """From the top down."""
    if not root.is_dir():
        raise InputError("there is no such folder or file" if not root.exists() else "it is not a folder")
    level, count = [str(root)], 0
    for _ in range(DEPTH + 1):
        folders, level = level, []
        for folder in folders:
            with os.scandir(folder) as listing:
                entries = sorted((e for e in listing if not e.name.startswith(".")), key=lambda e: e.name)
            if (count := count + len(entries)) > MAX_ENTRIES:
                raise InputError(f"it holds more than the limit of {MAX_ENTRIES:,} files")
            level += [entry.path for entry in entries if entry.is_dir()]
            yield from (entry for entry in entries if entry.is_file())


def fingerprint(*folders: Path) -> str:
    """Changes whenever a file in the folders does."""
    digest = hashlib.sha256()
    for folder in folders:
        try:
            state = repr([(f.path, f.stat().st_size, f.stat().st_mtime_ns) for f in _files(folder)])
        except (InputError, OSError, ValueError) as error:
            state = repr(error)
        digest.update(state.encode())
    return digest.hexdigest()


class Layout:
    def __init__(self, root: Path) -> None:
        self.root = root
        self._holders: dict[str, dict[Path, None]] = defaultdict(dict)
        for file in _files(root):
            self._holders[file.name.removesuffix(".gz")][Path(file.path).parent] = None

    def holders(self, name: str) -> list[Path]:
        """The folders that hold the file, plain or gzipped, from the top down."""
        return list(self._holders[name])

    def folder_of(self, *names: str) -> Path | None:
        """The folder with the first of these files that exists. Copies elsewhere must be equal."""
        from xcorrect.engines import outputs  # brings pymatgen, which `fingerprint` can do without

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

"""Reading many folders: a broken one is a Failure, and an unchanged one is not read twice."""

import hashlib
from collections.abc import Iterable, Iterator
from pathlib import Path

from xcorrect.files import write_atomically
from xcorrect.solids.folders import Analyse, read_folder
from xcorrect.solids.layout import fingerprint
from xcorrect.solids.open_route import attempt
from xcorrect.solids.record import Record
from xcorrect.solids.store import Outcome
from xcorrect.tables import safe_id


def folder_outcome(path: str, name: str, *, analyse: Analyse = "all") -> Outcome:
    """The record of a folder, or why it gives none."""
    return attempt(lambda: read_folder(path, name, analyse=analyse), name)


def read_folders(
    folders: Iterable[tuple[str, str]], cache: Path, reader_code: Iterable[str]
) -> Iterator[Outcome]:
    """One outcome for each name and path. `cache` keeps each record at once, so a killed run loses none."""
    code = hashlib.sha256(b"".join(Path(file).read_bytes() for file in reader_code)).hexdigest()
    for name, path in folders:
        kept, key = cache / f"{safe_id(name)}.txt", f"{code} {fingerprint(Path(path))}\n"
        if kept.is_file() and (text := kept.read_text(encoding="utf-8")).startswith(key):
            yield Record.model_validate_json(text.removeprefix(key))
        elif isinstance(outcome := folder_outcome(path, name, analyse="compounds"), Record):
            write_atomically(kept, key + outcome.model_dump_json())
            yield outcome
        else:
            yield outcome.model_copy(update={"cause": f"{path}: {outcome.cause}"})

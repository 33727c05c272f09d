"""Reading many folders: a broken one is a Failure, and an unchanged one is not read twice."""

import hashlib
from collections.abc import Iterable, Iterator
from pathlib import Path

from xcorrect.errors import CalculationError, InputError
from xcorrect.files import write_atomically
from xcorrect.paths import modules
from xcorrect.solids.layout import fingerprint
from xcorrect.solids.record import Failure, Record
from xcorrect.tables import safe_id

READER_CODE = modules(
    *(f"engines.{name}" for name in ("outputs", "bader", "chargemol", "lobster", "vasp")),
    *(f"solids.{name}" for name in ("folders", "layout", "geometry", "record")),
)


def read_folders(folders: Iterable[tuple[str, str]], cache: Path) -> Iterator[Record | Failure]:
    """One outcome for each name and path. `cache` keeps each record at once, so a killed run loses none."""
    from xcorrect.solids.folders import read_folder  # brings pymatgen, which the Snakefile can do without

    code = hashlib.sha256(b"".join(Path(file).read_bytes() for file in READER_CODE)).hexdigest()
    for name, path in folders:
        kept, key = cache / f"{safe_id(name)}.txt", f"{code} {fingerprint(Path(path))}\n"
        if kept.is_file() and (text := kept.read_text(encoding="utf-8")).startswith(key):
            yield Record.model_validate_json(text.removeprefix(key))
            continue
        try:
            record = read_folder(path, name, analyse_elements=False)
        except (InputError, CalculationError) as error:
            yield Failure(id=name, formula="", cause=f"{path}: {error}")
        else:
            write_atomically(kept, key + record.model_dump_json())
            yield record

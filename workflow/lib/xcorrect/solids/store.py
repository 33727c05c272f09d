"""Records and failures on disk: JSON lines, one outcome a line, sorted by id."""

import json
from collections.abc import Iterable
from pathlib import Path

from filelock import FileLock
from pydantic import ValidationError

from xcorrect.errors import InputError
from xcorrect.files import write_atomically
from xcorrect.solids.record import Failure, Record

Outcome = Record | Failure


def read_outcomes(*paths: str | Path) -> list[Outcome]:
    outcomes: list[Outcome] = []
    for path in paths:
        for number, line in enumerate(Path(path).read_bytes().splitlines(), start=1):
            try:
                data = json.loads(line)
                if data["format"] > 1:
                    raise InputError(f"{path} has format {data['format']}, which needs a later xcorrect")
                outcomes.append((Failure if "cause" in data else Record).model_validate(data))
            except (ValueError, KeyError, TypeError, ValidationError) as error:
                raise InputError(f"{path}, line {number} is not a record: {error}") from None
    return outcomes


def write_outcomes(path: str | Path, outcomes: Iterable[Outcome]) -> None:
    write_atomically(path, "".join(_line(outcome) for outcome in sorted(outcomes, key=lambda o: o.id)))


def add_outcome(path: Path, outcome: Outcome) -> None:
    """Adds one, in place of any with its id. Several processes may do so at once."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path.with_name(f".{path.name}.lock")):
        lines = path.read_text(encoding="utf-8").split("\n")[:-1] if path.exists() else []
        by_id = {json.loads(line)["id"]: f"{line}\n" for line in lines} | {outcome.id: _line(outcome)}
        write_atomically(path, "".join(by_id[key] for key in sorted(by_id)))


def _line(outcome: Outcome) -> str:
    return outcome.model_dump_json() + "\n"

"""lobsterout: whether the run finished, and how good its projection was."""

import re
from pathlib import Path
from typing import NamedTuple

from xcorrect.engines import outputs
from xcorrect.errors import CalculationError

NAME = "lobsterout"
MAX_SPILLING = 0.05


class Report(NamedTuple):
    version: str
    spilling: float | None  # of the charge, in the worse spin
    spins: int
    interactions: int | None
    written: set[str]


def read(path: Path) -> Report:
    text = outputs.read_text(path)
    if errors := re.findall(r"^ERROR: *(.*)", text, re.MULTILINE):
        raise CalculationError(f"LOBSTER failed: {errors[0].strip()}")
    if "finished in" not in text:
        raise CalculationError(f"LOBSTER did not finish; {NAME} ends with: {outputs.last_words(path, 1)}")
    if "employing too few bands" in text:
        raise CalculationError("LOBSTER had fewer bands than basis functions: raise NBANDS")
    version = re.search(r"LOBSTER v(\S+)", text)
    interactions = re.search(r"CO interactions\.\.\. found (\d+)", text)
    spillings = [float(value) / 100 for value in re.findall(r"abs\. charge spilling: *([\d.]+)%", text)]
    return Report(
        version=version[1] if version else "unknown",
        spilling=round(max(spillings), 4) if spillings else None,
        spins=2 if "spin channel 2" in text else 1,
        interactions=int(interactions[1]) if interactions else None,
        written=set(re.findall(r"\w+\.lobster", text)),
    )

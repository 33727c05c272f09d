"""The energy terms of one molecule: what PySCF and ORCA both end in, and how it is stored."""

import json
import math
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from pathlib import Path

from xcorrect.errors import CalculationError, InputError
from xcorrect.files import write_atomically
from xcorrect.reactions.levels import DISPERSION, TERMS, Level

FORMAT = 1
SUM_TOLERANCE = 1e-6  # hartree


@dataclass(frozen=True)
class Record:
    """Energies are in hartree. `total` is the seven terms plus `other`, such as gCP or solvation."""

    fingerprint: str
    formula: str
    charge: int
    multiplicity: int
    functional: str
    basis: str
    engine: str
    total: float
    terms: Mapping[str, float]
    other: float = 0.0
    dispersion_model: str = DISPERSION
    extras: str = ""  # names what the method holds beyond functional, basis and dispersion

    def __post_init__(self) -> None:
        gap = self.total - self.other - math.fsum(self.terms[term] for term in TERMS)
        if not abs(gap) <= SUM_TOLERANCE:
            raise CalculationError(f"the terms miss the total energy by {gap:.2g} hartree")

    @property
    def level(self) -> Level:
        return Level(self.functional, self.basis)

    def departure_from(self, level: Level) -> str | None:
        """How the method differs from `level` with D3(BJ) in the gas phase, if it does."""
        if self.level != level:
            return f"was computed at {self.level}, not {level}"
        if self.dispersion_model != DISPERSION:
            return f"has the dispersion correction {self.dispersion_model!r}, not {DISPERSION}"
        return f"was computed with {self.extras}, which the models do not cover" if self.extras else None


@dataclass(frozen=True)
class Failure:
    """Stands for a record that could not be had, so that the other molecules go on."""

    fingerprint: str
    functional: str
    basis: str
    reason: str


def write_records(records: Iterable[Record | Failure], path: str | Path) -> None:
    """JSON Lines, one record a line."""
    lines = (json.dumps({"format": FORMAT} | asdict(record), separators=(",", ":")) for record in records)
    write_atomically(path, "".join(f"{line}\n" for line in lines))


def read_records(path: str | Path) -> list[Record | Failure]:
    records: list[Record | Failure] = []
    for line in Path(path).read_text(encoding="utf-8").splitlines():
        fields = json.loads(line)
        if (version := fields.pop("format")) > FORMAT:
            raise InputError(f"{path} has format {version}, which needs a newer xcorrect.")
        records.append(Failure(**fields) if "reason" in fields else Record(**fields))
    return records

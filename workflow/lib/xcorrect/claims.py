"""A paper's quantitative claims beside what this workflow finds."""

import math
from collections.abc import Iterable
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Literal

import pandas as pd

from xcorrect.tables import write_csv

Verdict = Literal["holds", "fails", "untestable"]
SMALLEST_GROUP = 10


@dataclass(frozen=True)
class Claim:
    """One row of a paper-against-here table."""

    claim: str
    paper: str
    here: str
    n: int
    verdict: Verdict
    criterion: str = ""
    data: str = ""


def judge(
    claim: str, paper: str, here: str, n: int, holds: bool | None, criterion: str = "", data: str = ""
) -> Claim:
    """A claim with its verdict. `n` is the size of the smallest group that it rests on.

    It is untestable if that is under ten, or if `holds` is None. `criterion` says what counts as holding,
    and `data` names the data set.
    """
    if holds is None or n < SMALLEST_GROUP:
        return Claim(claim, paper, here, n, "untestable", criterion, data)
    return Claim(claim, paper, here, n, "holds" if holds else "fails", criterion, data)


def agrees(here: float, paper: float, tolerance: float) -> bool | None:
    """Whether a value is within a fraction `tolerance` of the paper's; None if there is no value."""
    return None if math.isnan(here) else abs(here - paper) <= tolerance * abs(paper)


def write_claims(claims: Iterable[Claim], path: str | Path) -> None:
    table = pd.DataFrame([asdict(claim) for claim in claims], columns=[f.name for f in fields(Claim)])
    write_csv(table, path)

"""How far a compound is from those that a model was trained on."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd
from ase.data import chemical_symbols

from xcorrect.solids.feature_names import DESCRIPTIONS, ON_DENSITY
from xcorrect.solids.recommended.description import INPUTS, NUMBERS, Description

# A number may lie beyond the training range by this share of the range's width.
ALLOWANCE = 0.25
# In eV/atom, for the differences between functionals, some of which hardly vary.
LEAST_SHIFT_RANGE = 0.2
LABELS = [
    "DFT enthalpy",
    *(DESCRIPTIONS[name].label for name in NUMBERS[1:]),
    "Difference between functionals",
]
# Much of a correction is proportional to these. For a gap in the others, the training median is a fair guess.
ESSENTIAL = {*ON_DENSITY, "element_charge"}
TRUST_WITH_GAPS = 0.9
NAMED_GAPS = 3


class Departure(NamedTuple):
    trust: float  # the share of the correction to apply
    causes: str


def stated_levels(rows: pd.DataFrame) -> list[str]:
    return rows["level"].astype(object).fillna("").tolist() if "level" in rows else [""] * len(rows)


def is_among(level: str, levels: Collection[str]) -> bool:
    return level.lower().split() in [each.lower().split() for each in levels]


class Domain:
    def __init__(self, rows: pd.DataFrame, described: Description, levels: Collection[str]) -> None:
        self._known, self._levels = described, levels
        self._always_given = rows.filter(INPUTS).dropna(axis=1).columns

    def departures(self, rows: pd.DataFrame, new: Description) -> list[Departure]:
        shifts = _excess(new.shifts, self._known.shifts, LEAST_SHIFT_RANGE).max(axis=1)
        excess = np.column_stack([_excess(new.numbers, self._known.numbers, 0), shifts])
        gaps, edges = rows.reindex(columns=self._always_given).isna().to_numpy(), new.shares.indptr
        found = []
        for row, level in enumerate(stated_levels(rows)):
            sites = slice(edges[row], edges[row + 1])
            parts = [
                *self._unseen(new.elements[sites], new.shares.data[sites]),
                *_far(excess[row]),
                *_lacking(self._always_given[gaps[row]].tolist()),
            ]
            if not is_among(level, self._levels):
                parts = [Departure(0, f"no model is validated for {level or 'an unstated level'}")]
            trust = float(np.prod([part.trust for part in parts]))
            found.append(Departure(trust, "; ".join(part.causes for part in parts)))
        return found

    def _unseen(self, elements: np.ndarray, shares: np.ndarray) -> Iterator[Departure]:
        if (unseen := ~np.isin(elements, self._known.elements)).any():
            symbols = ", ".join(chemical_symbols[number] for number in elements[unseen])
            yield Departure(shares[~unseen].sum(), f"unseen element {symbols}")


def _far(excess: np.ndarray) -> Iterator[Departure]:
    if excess.any():
        labels = ", ".join(LABELS[column] for column in np.flatnonzero(excess))
        yield Departure(1 / (1 + excess.max()), f"{labels} far beyond the training range")


def _lacking(columns: list[str]) -> Iterator[Departure]:
    if columns:
        named = sorted(columns, key=lambda name: name not in ESSENTIAL)[:NAMED_GAPS]
        more = f" and {len(columns) - len(named)} more" if len(columns) > len(named) else ""
        yield Departure(0 if named[0] in ESSENTIAL else TRUST_WITH_GAPS, f"no {', '.join(named)}{more}")


def _excess(new: np.ndarray, known: np.ndarray, least_width: float) -> np.ndarray:
    """In widths of the known range, less the allowance. Zero for a gap or a constant column."""
    low, high = np.fmin.reduce(known), np.fmax.reduce(known)
    width = np.where(high > low, np.maximum(high - low, least_width), np.inf)
    return np.fmax(np.maximum(low - new, new - high) / width - ALLOWANCE, 0)

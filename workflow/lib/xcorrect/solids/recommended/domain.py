"""How far a compound is from those that a model was trained on."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np
from ase.data import chemical_symbols

from xcorrect.solids.feature_names import DESCRIPTIONS
from xcorrect.solids.recommended.description import NUMBERS, Description

# A number may lie beyond the training range by this share of the range's width.
ALLOWANCE = 0.25
# In eV/atom, for the differences between functionals, some of which hardly vary.
LEAST_SHIFT_RANGE = 0.2
LABELS = ["DFT enthalpy", *(DESCRIPTIONS[name].label for name in NUMBERS[1:])]


class Departure(NamedTuple):
    trust: float  # the share of the correction to apply
    causes: str


def departures(
    new: Description, known: Description, levels: Collection[str], validated: Collection[str]
) -> list[Departure]:
    """`levels` are the new compounds', such as "vasp PBE"."""
    unseen = ~np.isin(new.elements, known.elements)
    excess = _excess(new.numbers, known.numbers, 0)
    shift_excess = _excess(new.shifts, known.shifts, LEAST_SHIFT_RANGE).max(axis=1, keepdims=True)
    labels = [*LABELS, "Difference between functionals"]
    found, edges = [], new.shares.indptr
    for row, (level, beyond) in enumerate(zip(levels, np.hstack([excess, shift_excess]), strict=True)):
        if level not in validated:
            found.append(Departure(0, f"no model is validated for {level or 'an unstated level'}"))
            continue
        sites = edges[row] + np.flatnonzero(unseen[edges[row] : edges[row + 1]])
        causes = [f"unseen element {chemical_symbols[number]}" for number in new.elements[sites]]
        causes += [f"{labels[column]} far beyond the training range" for column in np.flatnonzero(beyond)]
        found.append(Departure((1 - new.shares.data[sites].sum()) / (1 + beyond.max()), "; ".join(causes)))
    return found


def _excess(new: np.ndarray, known: np.ndarray, least_width: float) -> np.ndarray:
    """In widths of the known range, less the allowance. Zero for a gap or a constant column."""
    low, high = np.fmin.reduce(known), np.fmax.reduce(known)
    width = np.where(high > low, np.maximum(high - low, least_width), np.inf)
    return np.fmax(np.maximum(low - new, new - high) / width - ALLOWANCE, 0)

"""Rows of a table as the numbers that the kernel compares."""

from collections.abc import Mapping
from functools import cache, lru_cache
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np
import pandas as pd
from pymatgen.core import Element
from scipy.sparse import csr_array

from xcorrect.solids.feature_names import FEATURES, ON_DENSITY, PAIR_BONDS, STATES
from xcorrect.solids.per_element import parse_bonds, parse_states
from xcorrect.sources.pettifor import pettifor_numbers
from xcorrect.tables import parse_formula

NUMBERS = ("dHf_dft", *FEATURES)
INPUTS = ("formula", *NUMBERS, *ON_DENSITY, *STATES, PAIR_BONDS)
# What any plane-wave program gives alike.
PORTABLE = ("formula", "dHf_dft", "number_density", "coordination", "band_gap", "element_coordination")
HEAVIEST = 103
ANIONS = [Element(symbol).Z for symbol in ("H", "N", "O", "S", "Se", "Te", "F", "Cl", "Br", "I")]


class Description(NamedTuple):
    """A site is all atoms of one element in one compound. Gaps in `numbers` and `states` are NaN."""

    numbers: np.ndarray  # compound by NUMBERS
    shifts: np.ndarray  # compound by ON_DENSITY, less dHf_dft
    shares: csr_array  # compound by site: atomic fractions
    elements: np.ndarray  # each site's atomic number
    states: np.ndarray  # site by STATES
    bonds: csr_array  # compound by pair: ICOBI an atom
    pairs: np.ndarray  # each pair's two atomic numbers

    @property
    def is_salt(self) -> np.ndarray:
        """The others are alloys, borides, carbides and the like, whose errors and measurements differ."""
        return self.shares @ np.isin(self.elements, ANIONS).astype(float) > 0


def describe(rows: pd.DataFrame) -> Description:
    """Only `formula` and `dHf_dft` are required."""
    rows = rows.reindex(columns=list(INPUTS))
    numbers = rows[list(NUMBERS)].to_numpy(dtype=float)
    texts = rows[["formula", PAIR_BONDS, *STATES]].astype(object).fillna("").to_numpy()
    sites = [_sites(formula, *cells) for formula, _, *cells in texts]
    bonds = [_bonds(formula, cell) for formula, cell, *_ in texts]
    elements, fractions, *states = np.concatenate(sites).T
    listed = np.concatenate(bonds)
    pairs, which = np.unique(listed[:, :2].astype(int), axis=0, return_inverse=True)
    return Description(
        numbers,
        np.nan_to_num(rows[list(ON_DENSITY)].to_numpy(dtype=float) - numbers[:, :1]),
        csr_array((fractions, np.arange(len(elements)), _starts(sites))),
        elements.astype(int),
        np.column_stack(states),
        csr_array((listed[:, 2], which, _starts(bonds))),
        pairs,
    )


def _starts(blocks: list[np.ndarray]) -> np.ndarray:
    return np.cumsum([0, *map(len, blocks)])


@lru_cache(maxsize=50_000)
def _sites(formula: str, *cells: str) -> np.ndarray:
    counts, states = parse_formula(formula), [parse_states(cell) for cell in cells]
    return np.array(
        [
            (Element(symbol).Z, count / sum(counts.values()), *(s.get(symbol, np.nan) for s in states))
            for symbol, count in sorted(counts.items())
        ]
    )


@lru_cache(maxsize=50_000)
def _bonds(formula: str, cell: str) -> np.ndarray:
    given, pairs = parse_bonds(cell), combinations_with_replacement(sorted(parse_formula(formula)), 2)
    return np.array([(Element(a).Z, Element(b).Z, given.get(frozenset((a, b)), 0)) for a, b in pairs])


@cache
def element_properties() -> np.ndarray:
    """By atomic number: electronegativity, group, period, Pettifor number and d block, each of spread 1."""
    pettifor: Mapping[str, int] = pettifor_numbers()
    elements = [Element.from_Z(min(max(number, 1), HEAVIEST)) for number in range(119)]
    table = np.array(
        [(e.data.get("X") or 3.0, e.group, e.row, pettifor[e.symbol], e.block == "d") for e in elements],
        float,
    )
    return table / table[1:84].std(axis=0)

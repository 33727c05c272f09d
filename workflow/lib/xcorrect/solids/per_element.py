"""Values for each element of a compound, or each pair, as cells of the table: `Cl:-0.838 Na:0.838`."""

import re
from collections.abc import Sequence

import numpy as np

from xcorrect.errors import InputError
from xcorrect.solids.feature_names import PAIR_BONDS, STATES
from xcorrect.solids.record import Record

_SYMBOL, _VALUE = "[A-Z][a-z]?", r": ?([-+]?\d{1,6}(?:\.\d+)?)"
_ELEMENT_ENTRY, _PAIR_ENTRY = re.compile(f"({_SYMBOL}){_VALUE}"), re.compile(f"({_SYMBOL}-{_SYMBOL}){_VALUE}")


def state_cells(record: Record) -> dict[str, str]:
    """DDEC6 charges and summed bond orders, sizes of moments, and coordination numbers."""
    by_atom: tuple[Sequence[float] | None, ...] = (
        record.ddec.net if record.ddec else None,
        record.ddec.bond_orders if record.ddec else None,
        [abs(moment) for moment in record.magnetism.moments] if record.magnetism else None,
        record.geometry.coordination,
    )
    elements, kinds, counts = np.unique(record.elements, return_inverse=True, return_counts=True)
    return {
        name: " ".join(map("{}:{:z.3f}".format, elements, np.bincount(kinds, values) / counts))
        for name, values in zip(STATES, by_atom, strict=True)
        if values
    }


def bond_cells(record: Record) -> dict[str, str]:
    """The ICOBI of all bonds of each pair, for one atom of the cell."""
    if not record.bonds or "icobi" in record.missing:
        return {}
    sums = {pair: sum(s.bonds * (s.icobi or 0) for s in shells) for pair, shells in record.bonds.items()}
    return {PAIR_BONDS: " ".join(f"{pair}:{sums[pair] / len(record.elements):z.3f}" for pair in sorted(sums))}


def parse_states(cell: object) -> dict[str, float]:
    return _parse(cell, _ELEMENT_ENTRY, "element, as in 'Cl:-0.84 Na:0.84'")


def parse_bonds(cell: object) -> dict[frozenset[str], float]:
    entries = _parse(cell, _PAIR_ENTRY, "pair of elements, as in 'Cl-Cl:0.02 Cl-Na:0.25'")
    return {frozenset(pair.split("-")): value for pair, value in entries.items()}


def _parse(cell: object, entry: re.Pattern[str], each: str) -> dict[str, float]:
    if not isinstance(cell, str):
        return {}
    if entry.sub("", cell).strip():
        raise InputError(f"{cell!r} is not a value for each {each}")
    return {key: float(value) for key, value in entry.findall(cell)}

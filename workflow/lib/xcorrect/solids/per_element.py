"""The mean state of each element's atoms in a compound, as cells of the table: `Cl:-0.838 Na:0.838`."""

import re
from collections.abc import Sequence

import numpy as np

from xcorrect.errors import InputError
from xcorrect.solids.feature_names import STATES
from xcorrect.solids.record import Record

_ENTRY = re.compile(r"([A-Z][a-z]?): ?([-+]?\d{1,6}(?:\.\d+)?)")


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


def parse_states(cell: object) -> dict[str, float]:
    if not isinstance(cell, str):
        return {}
    if _ENTRY.sub("", cell).strip():
        raise InputError(f"{cell!r} is not a value for each element, as in 'Cl:-0.84 Na:0.84'")
    return {element: float(value) for element, value in _ENTRY.findall(cell)}

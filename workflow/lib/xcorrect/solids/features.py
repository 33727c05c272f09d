"""The 25 features, as pure functions of a record. docs/features.md defines them."""

import math
from functools import cache

import numpy as np
from ase.data import atomic_masses, atomic_numbers
from scipy.constants import atomic_mass

from xcorrect.solids.feature_names import FEATURES
from xcorrect.solids.record import Charges, Record
from xcorrect.sources.pettifor import pettifor_numbers

GRAMS_PER_CM3 = atomic_mass * 1e27  # of one atomic mass unit in a cubic ångström

_pettifor = cache(pettifor_numbers)


def features(record: Record) -> dict[str, float]:
    """All 25 in table order; NaN where the record lacks what one needs (`record.missing` says why)."""
    found = _structure(record) | _bonds(record)
    if record.gap is not None:
        found["band_gap"] = record.gap
    if record.shares:
        found |= {f"dos_{orbital}": share for orbital, share in record.shares}
    volume = record.geometry.volume
    if record.bader:
        found |= _charge_transfer(record.bader, volume, "bader")
    if record.ddec:
        found |= _charge_transfer(record.ddec, volume, "ddec")
        found["dipole"] = sum(record.ddec.dipoles) / volume
        if record.ddec.bond_orders:
            found["ionicity"] = _ionicity(record.elements, record.ddec.net, record.ddec.bond_orders)
    return {name: float(found.get(name, math.nan)) for name in FEATURES}


def _structure(record: Record) -> dict[str, float]:
    volume = record.geometry.volume
    number_density = len(record.elements) / volume
    coordination = float(np.mean(record.geometry.coordination))
    mass = sum(atomic_masses[atomic_numbers[element]] for element in record.elements)
    return {
        "number_density": number_density,
        "coordination": coordination,
        "density": mass / volume * GRAMS_PER_CM3,
        "packing": number_density * coordination,
        "pettifor": float(np.mean([_pettifor()[element] for element in record.elements])),
    }


def _bonds(record: Record) -> dict[str, float]:
    found: dict[str, float] = {}
    if not record.bonds:
        return found
    tables = [np.array(shells, dtype=float) for shells in record.bonds.values()]
    by_pair = np.array([np.average(table[:, 2:], axis=0, weights=table[:, 1]) for table in tables])
    # -ICOHP, so that the maximum is the strongest bond.
    for name, values in zip(("icohp", "icoop", "icobi"), (by_pair * [-1, 1, 1]).T, strict=True):
        found |= {f"{name}_mean": values.mean(), f"{name}_max": values.max(), f"{name}_std": values.std()}
    return found


def _charge_transfer(charges: Charges, volume: float, scheme: str) -> dict[str, float]:
    sizes = np.abs(charges.net)
    return {
        f"transfer_{scheme}": float(sizes.mean() / 2),
        f"polarization_{scheme}": float(sizes @ charges.nearest_opposite / (2 * volume)),
    }


def _ionicity(elements: list[str], charges: list[float], bond_orders: list[float]) -> float:
    """Each element's mean |charge| over its mean summed bond order, weighted by its share of the atoms."""
    _, kinds, counts = np.unique(elements, return_inverse=True, return_counts=True)
    charge, order = np.bincount(kinds, np.abs(charges)), np.bincount(kinds, bond_orders)
    return float(np.average(charge / order, weights=counts)) if order.all() else math.nan

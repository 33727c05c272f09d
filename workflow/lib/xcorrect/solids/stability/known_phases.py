"""Corrected enthalpies against the hull of all measured compounds."""

from functools import cache
from typing import Any

import pandas as pd
from pymatgen.core import Composition

from xcorrect.solids.stability.hull import Phase, decompose
from xcorrect.sources.experiment import experimental_enthalpies
from xcorrect.tables import parse_formula, reduced_formula

STABILITY = ["dHd", "stability", "products", "dHf_known"]


def against_known_phases(corrected: pd.DataFrame) -> pd.DataFrame:
    """STABILITY for rows that have a `formula`, and `dHf_pred` between `lower` and `upper`."""
    return pd.DataFrame(map(_judged, corrected.itertuples()), corrected.index, STABILITY)


def _judged(row: Any) -> tuple[float, str, str, float]:
    own = _phase(reduced_formula(row.formula), row.dHf_pred)
    elements = set(own.composition)
    known = [phase for members, phase in _known_phases() if members <= elements]
    measured = next((phase.enthalpy for phase in known if phase.name == own.name), float("nan"))
    found = decompose(own, known)
    hull = row.dHf_pred - found.enthalpy
    if row.lower > hull:
        verdict = "unstable"
    elif row.lower > measured:
        verdict = "above the known phase"
    else:
        verdict = "stable" if row.upper < hull else "undecided"
    return found.enthalpy, verdict, found.products, measured


@cache
def _known_phases() -> list[tuple[set[Any], Phase]]:
    lowest = experimental_enthalpies().groupby("formula")["dHf_expt"].min()
    phases = [_phase(formula, enthalpy) for formula, enthalpy in lowest.items()]
    return [(set(phase.composition), phase) for phase in phases if len(phase.composition) > 1]


def _phase(formula: str, enthalpy: float) -> Phase:
    return Phase(formula, Composition(parse_formula(formula)).fractional_composition, enthalpy)

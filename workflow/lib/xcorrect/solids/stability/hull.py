"""A compound against the convex hull of its competitors. Enthalpies are in eV/atom."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from pymatgen.analysis.phase_diagram import PDEntry, PhaseDiagram
from pymatgen.core import Composition

ON_HULL = 1e-9


class Phase(NamedTuple):
    name: str
    composition: Composition  # fractional
    enthalpy: float


class Decomposition(NamedTuple):
    enthalpy: float  # negative if the compound lies below the hull of all other compositions
    type: int  # the products are elements (1), compounds (2) or both (3)
    stable: bool
    products: str


def decompose(phase: Phase, phases: Sequence[Phase]) -> Decomposition:
    """`phases` may hold the compound itself, and others outside its chemical space.

    A polymorph is never a product, but a lower one makes the compound unstable.
    """
    elements = set(phase.composition)
    within = [other for other in phases if set(other.composition) <= elements]
    alike = [other.composition.almost_equals(phase.composition, rtol=0, atol=1e-6) for other in within]
    rivals = [other for other, same in zip(within, alike, strict=True) if not same]
    lowest = all(other.enthalpy >= phase.enthalpy for other, same in zip(within, alike, strict=True) if same)
    products, hull = _diagram(rivals, phase.composition).get_decomp_and_hull_energy_per_atom(
        phase.composition
    )
    elemental = [product.is_element for product in products]
    kind = 1 if all(elemental) else 3 if any(elemental) else 2
    enthalpy = float(phase.enthalpy - hull)
    names = " + ".join(sorted(product.name for product in products))
    return Decomposition(enthalpy, kind, lowest and enthalpy <= ON_HULL, names)


def tie_lines(phases: Sequence[Phase], elements: Sequence[str]) -> list[tuple[Phase, Phase]]:
    """The edges of the lower hull of phases within one chemical space."""
    diagram = _diagram(phases, Composition(dict.fromkeys(elements, 1)))
    corners = [Phase(entry.name, entry.composition, entry.energy) for entry in diagram.qhull_entries]
    edges = {pair for facet in diagram.facets for pair in combinations(sorted(facet), 2)}
    return [(corners[one], corners[other]) for one, other in sorted(edges)]


def _diagram(phases: Sequence[Phase], space: Composition) -> PhaseDiagram:
    entries = [PDEntry(Composition({element: 1}), 0.0, str(element)) for element in space]
    return PhaseDiagram(entries + [PDEntry(p.composition, p.enthalpy, p.name) for p in phases])

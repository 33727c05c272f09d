"""Which compounds the embedded table holds, and the order in which they are computed."""

from collections.abc import Collection, Mapping
from pathlib import Path

import pandas as pd
import spglib
from pymatgen.core import Element, Structure

from xcorrect.engines.gpaw.datasets import ELEMENTS
from xcorrect.errors import InputError
from xcorrect.solids.magnetic_orders import ANIONS, starting_orders
from xcorrect.solids.structures import SYMMETRY_TOLERANCE, read_structure, standardised
from xcorrect.sources.bartel import read_bartel
from xcorrect.sources.experiment import experimental_enthalpies
from xcorrect.tables import parse_formula, reduced_formula

# With an open f shell in the valence, PBE has no reference here to be checked against.
VALIDATED = {element for element in ELEMENTS if not 57 < Element(element).Z < 71}
MOST_ATOMS = 40


def candidates(structures: Path, bartel: Path) -> pd.DataFrame:
    """The compounds with an experimental enthalpy and a structure, cheapest first."""
    table = experimental_enthalpies().dropna(subset="compound")
    table["path"] = [structures / "cif" / f"{compound}.cif" for compound in table["compound"]]
    table["elements"] = [sorted(parse_formula(formula)) for formula in table["formula"]]
    table = table[table["path"].map(Path.is_file) & table["elements"].map(VALIDATED.issuperset)]
    table["cost"] = [_cost(standardised(read_structure(path))) for path in table["path"]]
    table["in_paper"] = table["formula"].isin(read_bartel(bartel)["formula"].map(reduced_formula))
    return table.sort_values(["cost", "compound"], ignore_index=True)


def choose(table: pd.DataFrame, quotas: Mapping[str, int], stored: Collection[str] = ()) -> pd.DataFrame:
    """The cheapest that fill the quotas `in_paper` and `ternaries`, then the next up to `total`.

    Those that are `stored` cost nothing.
    """
    table = table.sort_values("compound", key=lambda ids: ~ids.isin(stored), kind="stable", ignore_index=True)
    chosen = table.index[table["in_paper"]][: quotas["in_paper"]]
    chosen = chosen.union(table.index[table["elements"].map(len) > 2][: quotas["ternaries"]])
    others = table.index.difference(chosen)[: max(0, quotas["total"] - len(chosen))]
    return table.loc[chosen.union(others)]


def named(table: pd.DataFrame, ids: Collection[str]) -> pd.DataFrame:
    if unknown := sorted(set(ids) - set(table["compound"])):
        raise InputError(f"{', '.join(unknown)}: no experimental enthalpy, structure or validated dataset")
    return table[table["compound"].isin(ids)]


def _cost(structure: Structure) -> float:
    """Roughly the seconds on one core with PBE."""
    if len(structure) > MOST_ATOMS:
        return 1e3 * len(structure)
    seconds = 0.6 * len(structure)
    for number, order in enumerate(starting_orders(structure).values()):
        moments = order.site_properties["magmom"]
        kinds = [3 * site.specie.Z + (m > 0) - (m < 0) for site, m in zip(order, moments, strict=True)]
        cell = order.lattice.matrix, order.frac_coords, kinds
        operations = len(spglib.get_symmetry(cell, SYMMETRY_TOLERANCE)["rotations"])
        orbitals = sum({"s": 5, "p": 5, "d": 8, "f": 16}[site.specie.block] for site in order)
        per_run = orbitals**1.5 * max(order.volume, 150) ** 0.5 / operations**0.5 / 130
        seconds += per_run * (3 if any(moments) else 1) * (0.5 if number else 1)
    # Salts mostly have a gap, and so a coarser k-grid.
    return round(seconds / (2 if {*ANIONS, "H"}.intersection(structure.symbol_set) else 1), 3)

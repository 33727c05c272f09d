"""ICOHPLIST, ICOOPLIST and ICOBILIST, in the layouts of LOBSTER 2 to 5."""

import re
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import numpy as np
from pymatgen.core import Structure

from xcorrect.engines import outputs
from xcorrect.errors import CalculationError
from xcorrect.solids.geometry import element_symbols
from xcorrect.solids.record import BOND_CUTOFF

NAMES = {"icohp": "ICOHPLIST.lobster", "icoop": "ICOOPLIST.lobster", "icobi": "ICOBILIST.lobster"}
# Rows of orbitals (Na1_3s) and of more than two centres do not match.
ROW = re.compile(r"\n *\d+ +([A-Z][a-z]?)(\d+) +([A-Z][a-z]?)(\d+) +(\d+\.\d+) +([^\n]*)")
VALUE = re.compile(r"-?\d+\.\d{5,}")


class Link(NamedTuple):
    """A bond. Atoms count from 0, the lower first."""

    first: int
    second: int
    distance: float
    translation: tuple[int, ...]


class BondList(NamedTuple):
    name: str
    values: dict[Link, float]  # summed over spin
    copies: dict[Link, int]  # LOBSTER 2 gives one row for equal bonds
    elements: dict[int, str]
    rows: int
    spins: int


def read(path: Path) -> BondList:
    with outputs.parsing(path):
        # Up to LOBSTER 4 each spin is a block under its own header. Later both are on one row.
        text = outputs.read_text(path)
        blocks = [ROW.findall(block) for block in re.split(r"CO(?:HP|OP|BI)#", text)[1:]]
        blocks = [block for block in blocks if block]
        if not blocks or [row[:5] for row in blocks[0]] != [row[:5] for row in blocks[-1]]:
            raise ValueError("its two spins list different bonds" if blocks else "it lists no bond")
        translated = "translation" in text[:300]
        elements: dict[int, str] = {}
        values, copies, spins = {}, {}, set()
        for rows in zip(*blocks, strict=True):
            first, i, second, j, distance, _ = rows[0]
            fields = [row[5].split() for row in rows]
            numbers = [number for row in fields for number in (row[3:] if translated else row[:1])]
            if not all(map(VALUE.fullmatch, numbers)):
                raise ValueError(f"the bond {first}{i}-{second}{j} has the value {' '.join(numbers)}")
            translation = tuple(map(int, fields[0][:3])) if translated else ()
            if int(i) > int(j):
                first, i, second, j, translation = second, j, first, i, tuple(-t for t in translation)
            link = Link(int(i) - 1, int(j) - 1, float(distance), translation)
            values[link] = sum(map(float, numbers))
            copies[link] = 1 if translated else int(fields[0][1])
            elements |= {link.first: first, link.second: second}
            spins.add(len(numbers))
        if spins not in ({1}, {2}):
            raise ValueError("a row is incomplete")
        return BondList(path.name, values, copies, elements, len(blocks[0]), spins.pop())


def absent_bonds(bonds: BondList, structure: Structure) -> list[float]:
    """Lengths of the structure's bonds within BOND_CUTOFF that the list lacks. Refuses bonds that it has not.

    The structure decides, because lobsterin may be absent, or newer than the list.
    """
    symbols = element_symbols(structure)
    for atom, element in bonds.elements.items():
        if symbols[atom : atom + 1] != [element]:
            raise CalculationError(
                f"{bonds.name} belongs to another structure: it has an atom {element}{atom + 1}"
            )
    unlisted: dict[tuple[int, int], list[float]] = defaultdict(list)
    firsts, seconds, _, distances = structure.get_neighbor_list(BOND_CUTOFF + outputs.SAME_PLACE)
    for first, second, distance in zip(firsts.tolist(), seconds.tolist(), distances.tolist(), strict=True):
        if first <= second:
            unlisted[first, second].append(distance)
    for link, copies in bonds.copies.items():
        lengths = unlisted[link.first, link.second]
        for _ in range(copies if link.distance <= BOND_CUTOFF else 0):
            nearest = min(lengths, key=lambda length: abs(length - link.distance), default=np.inf)
            if abs(nearest - link.distance) > outputs.SAME_PLACE:
                raise CalculationError(
                    f"{bonds.name} belongs to another structure: atoms {link.first + 1} and "
                    f"{link.second + 1} are not {link.distance:.3f} Å apart"
                )
            lengths.remove(nearest)
    reach = BOND_CUTOFF - 1e-4
    return sorted(length for lengths in unlisted.values() for length in lengths if length < reach)


def require_unaliased(icohp: BondList, period: float | None) -> None:
    """Bonds that differ by a period of the k-grid's supercell get one value, and LOBSTER does not warn."""
    reach = min(BOND_CUTOFF, max(link.distance for link in icohp.values))
    advice = f"use a k-grid whose product with the cell exceeds {2 * BOND_CUTOFF:g} Å in each direction"
    if period is not None and period < 2 * reach:
        raise CalculationError(
            f"LOBSTER's bonds are aliased: the k-grid repeats after {period:.1f} Å; {advice}"
        )
    # Where the grid is unknown, the values give it away: a long bond takes a short one's, or an atom's own.
    shortest: dict[tuple[int, int, float], float] = {}
    for link, value in sorted(icohp.values.items(), key=lambda item: item[0].distance):
        twin = shortest.setdefault((link.first, link.second, round(value, 4)), link.distance)
        copied = abs(value) > 1 and link.distance - twin > 0.5
        if link.distance <= BOND_CUTOFF and (copied or (abs(value) > 5 and link.distance > 4)):
            pair = f"{icohp.elements[link.first]}-{icohp.elements[link.second]}"
            raise CalculationError(
                f"LOBSTER's bonds are aliased: {pair} at {link.distance:.2f} Å has an ICOHP of "
                f"{value:.2f} eV; {advice}"
            )

"""A finished LOBSTER folder as parts of a record."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from pymatgen.core import Structure

from xcorrect.engines import outputs
from xcorrect.engines.lobster import dos, lists, report
from xcorrect.engines.vasp.vasprun import Run
from xcorrect.errors import CalculationError
from xcorrect.solids.geometry import Bond, bond_shells
from xcorrect.solids.record import BOND_CUTOFF, Shares, Shell

PARTS = (*lists.NAMES, "shares")


@dataclass
class Projection:
    bonds: dict[str, list[Shell]] | None = None
    shares: Shares | None = None
    summary: report.Report | None = None
    missing: dict[str, str] = field(default_factory=dict)


def read(folder: Path, structure: Structure, run: Run | None, period: float | None) -> Projection:
    """`period` is the shortest vector of the k-grid's supercell, where the grid is known."""
    summary = report.read(path) if (path := outputs.find(folder, report.NAME)) else None
    paths = {part: path for part, name in lists.NAMES.items() if (path := outputs.find(folder, name))}
    listed = {part: lists.read(path) for part, path in paths.items()}
    _require_one_run(folder, listed, summary, run)
    result = Projection(summary=summary)
    result.missing = {part: f"there is no {name}" for part, name in lists.NAMES.items() if part not in listed}

    if listed:
        bonds = next(iter(listed.values()))
        absent = lists.absent_bonds(bonds, structure)
        if "icohp" in listed:
            lists.require_unaliased(listed["icohp"], period)
        if absent:
            reason = (
                f"LOBSTER's lists lack {len(absent)} bonds of {absent[0]:.2f} to {absent[-1]:.2f} Å; "
                f"they need `cohpGenerator from 0.1 to {BOND_CUTOFF}`"
            )
            result.missing |= dict.fromkeys(listed, reason)
        else:
            result.bonds = bond_shells(_bond(link, bonds, listed) for link in bonds.values)

    path = outputs.find(folder, dos.NAME)
    shares = dos.read_shares(path, structure, run) if path else f"there is no {dos.NAME}"
    if isinstance(shares, str):
        result.missing["shares"] = shares
    else:
        result.shares = shares

    if summary and summary.spilling and summary.spilling > report.MAX_SPILLING:
        reason = f"LOBSTER's charge spilling is {summary.spilling:.1%}, above {report.MAX_SPILLING:.0%}"
        return Projection(summary=summary, missing=dict.fromkeys(PARTS, reason))
    return result


def _bond(link: lists.Link, bonds: lists.BondList, listed: dict[str, lists.BondList]) -> Bond:
    # A bond from an atom to its own image is listed in both directions.
    weight = bonds.copies[link] * (0.5 if link.first == link.second else 1.0)
    values = (listed[part].values[link] if part in listed else None for part in lists.NAMES)
    return Bond(bonds.elements[link.first], bonds.elements[link.second], link.distance, weight, *values)


def _require_one_run(
    folder: Path, listed: dict[str, lists.BondList], summary: report.Report | None, run: Run | None
) -> None:
    lobsterin = outputs.find(folder, "lobsterin")
    # Bonds picked by hand are counted in ways that differ between versions.
    picked = lobsterin and re.search(r"(?im)^\s*co(hp|bi)between", outputs.read_text(lobsterin))
    for part, bonds in listed.items():
        first = next(iter(listed.values()))
        if summary and summary.written and lists.NAMES[part] not in summary.written:
            raise CalculationError(
                f"{report.NAME} or {bonds.name} is stale: that run of LOBSTER wrote no such list"
            )
        if bonds.values.keys() != first.values.keys():
            raise CalculationError(
                f"{first.name} and {bonds.name} list different bonds: one is truncated or stale"
            )
        if bonds.spins != (run or summary or first).spins:
            raise CalculationError(
                f"{bonds.name} is truncated or stale: it has {bonds.spins} spin channel(s)"
            )
        # With `orbitalwise`, each bond counts twice.
        if summary and not picked and summary.interactions not in (None, bonds.rows, 2 * bonds.rows):
            raise CalculationError(
                f"{bonds.name} is truncated or stale: it has {bonds.rows} bonds, "
                f"and {report.NAME} tells of {summary.interactions} interactions"
            )

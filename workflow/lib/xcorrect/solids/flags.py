"""Warnings about a row of the table. A flagged compound stays in every figure."""

from collections.abc import Collection

from xcorrect.solids.record import BOND_CUTOFF, Record

LARGEST_SPILLING = 0.05
LARGEST_IMBALANCE = 0.005
LARGEST_SPREAD = 0.05
# In eV/atom.
SOURCES_DIFFER = 0.1
BEYOND_ALL_FUNCTIONALS = 0.2


def quality_flags(record: Record) -> list[str]:
    quality = record.quality
    checks = {
        "large spilling": (quality.spilling or 0) > LARGEST_SPILLING,
        "charges do not cancel": any(
            abs(value or 0) > LARGEST_IMBALANCE for value in (quality.bader_imbalance, quality.ddec_imbalance)
        ),
        "equivalent atoms differ": any(
            (value or 0) > LARGEST_SPREAD for value in (quality.bader_spread, quality.ddec_spread)
        ),
        "k-grid too coarse for the bonds": quality.kgrid_period is not None
        and quality.kgrid_period <= 2 * BOND_CUTOFF,
        "a magnetic order did not converge": bool(
            record.magnetism and None in record.magnetism.tried.values()
        ),
    }
    return [flag for flag, raised in checks.items() if raised]


def experiment_flags(
    value: float, same_formula: Collection[float], calculated: Collection[float]
) -> list[str]:
    """`calculated` holds several functionals' enthalpies; the usual ones bracket a sound experiment."""
    outside = max(min(calculated) - value, value - max(calculated))
    checks = {
        "experiments disagree": any(abs(value - other) > SOURCES_DIFFER for other in same_formula),
        "experiment far from every functional": len(calculated) > 2 and outside > BEYOND_ALL_FUNCTIONALS,
    }
    return [flag for flag, raised in checks.items() if raised]

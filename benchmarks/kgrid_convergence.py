"""How stored records change on a k-grid with one and a half times the period.

    python benchmarks/kgrid_convergence.py results/sources/structures

The compounds are a seeded draw from the stored ones of up to four atoms.
"""

import sys
from pathlib import Path
from unittest.mock import patch

import pandas as pd

from xcorrect.solids import open_route
from xcorrect.solids.embedded import compounds_file
from xcorrect.solids.features import features
from xcorrect.solids.record import Record
from xcorrect.solids.store import read_outcomes
from xcorrect.solids.structures import read_structure
from xcorrect.tables import reduced_formula

COMPOUNDS = 12
DENSER = {"coarse": 10, "wide_gap": 25.5, "narrow_gap": 34.5, "metal": 40.5}


def numbers(record: Record) -> dict[str, float]:
    return features(record) | {"energy": 1e3 * (record.energy or 0) / len(record.elements)}


def main(structures: Path) -> None:
    stored = [each for each in read_outcomes(compounds_file("pbe")) if isinstance(each, Record)]
    drawn = pd.Series([each for each in stored if len(each.elements) <= 4]).sample(COMPOUNDS, random_state=0)
    with patch.object(open_route, "COMPOUND", DENSER):
        again = [
            open_route.compound_record(
                read_structure(structures / f"cif/{each.id}.cif"), "", open_route.Method()
            )
            for each in drawn
        ]
    formulas = [reduced_formula(each.counts) for each in drawn]
    before, after = (pd.DataFrame(map(numbers, records), formulas) for records in (drawn, again))
    change = (after - before).abs()
    print("Energy, in meV/atom", change.pop("energy").round(1).to_dict())
    # Several features pass through zero, where a share of the value means nothing.
    spread = pd.DataFrame(map(features, stored)).std()
    shares = {"of the value": change / after[change.columns].abs(), "of the table's spread": change / spread}
    print(pd.concat({name: 100 * part.agg(["median", "max"]) for name, part in shares.items()}).T.round(1))


if __name__ == "__main__":
    main(Path(sys.argv[1]))

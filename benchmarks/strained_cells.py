"""`predict` from strained cells, beside its answer for the stored geometry, in meV/atom.

    python benchmarks/strained_cells.py results/sources/structures

The compounds are a seeded draw from the stored ones of up to four atoms.
Cells are stretched and squeezed in turn.
"""

import sys
import tempfile
from pathlib import Path

from coverage_and_agreement import embedded_tables

from xcorrect import predict_solids
from xcorrect.solids.evaluation.dataset import MEV
from xcorrect.solids.recommended.models import correct, read_models
from xcorrect.solids.structures import read_structure

COMPOUNDS, STRAIN = 10, 0.03


def main(structures: Path) -> None:
    stored = (
        embedded_tables("pbe").table.query("atoms <= 4").sample(COMPOUNDS, random_state=0, ignore_index=True)
    )
    with tempfile.TemporaryDirectory() as scratch:
        paths = [Path(scratch, f"{compound}.cif") for compound in stored["compound"]]
        for number, path in enumerate(paths):
            read_structure(structures / "cif" / path.name).apply_strain(STRAIN * (-1) ** number).to(path)
        found = predict_solids(paths, progress=print)
    columns = ["dHf_dft", "dHf_pred"]
    changes = MEV * (found[columns] - correct(stored, read_models())[columns])
    print(
        changes.set_index(stored["formula"]).round(1),
        "Median size:",
        changes.abs().median().round(1),
        sep="\n",
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))

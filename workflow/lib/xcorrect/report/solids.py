"""The page's part on solids."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from xcorrect.report.blocks import Picture, Section, Table, caption, picture, table
from xcorrect.solids.models.catalogue import MODELS
from xcorrect.solids.summaries.results import Results
from xcorrect.solids.summaries.tables import model_errors
from xcorrect.tables import read_csv

FIGURES = {
    "parity": "Calculation against experiment",
    "error_against_error": "What the correction changes",
    "violins": "Errors by the number of elements",
    "impact": "Which features go with a large error",
    "reliable_region": "Where DFT is reliable",
}
PROTOCOLS = {"random": "random compounds", "chemical_space": "whole chemical systems"}
ENTHALPIES = {"compound": "Compound", "formula": "Formula", "dHf_dft": "DFT", "dHf_pred": "Corrected"}
ENTHALPIES |= {"lower": "From", "upper": "To", "dHf_expt": "Measured"}


def section(all_results: Sequence[Results], figures: Path, hulls: Sequence[str]) -> Section:
    errors = pd.concat(map(_errors, all_results))
    columns = {"data": "Data", "protocol": "Held out", "dft": "Uncorrected"}
    columns |= {name: model.label[0].upper() + model.label[1:] for name, model in MODELS.items()}
    text = "In meV/atom: the median over the test sets of their mean absolute errors."
    tables = table("Errors on held-out compounds", text, errors, columns)
    return Section("Solids", tables, _pictures(figures, hulls))


def compounds(results: Results, corrected: pd.DataFrame | None) -> list[Table]:
    """A user's compounds under the shipped model, or the embedded ones as predicted when held out."""
    title, rows = f"Compounds with {results.label}", results.read("table")
    if corrected is None:
        held_out = results.held_out.query("method == 'recommended' and protocol == 'chemical_space'")
        added = held_out[["compound", "dHf_pred", "lower", "upper"]]
        source = "a model that saw no compound of the same chemical system"
    else:
        added, source = corrected.drop(columns=["formula", "dHf_dft"]), "the shipped model"
    text = f"Formation enthalpies in eV/atom, corrected by {source}. From and To bound a 90% interval."
    further = {"stability": "Stability", "outside": "Outside the training data", "flag": "Flags"}
    return table(
        title, text, rows.merge(added, "left", "compound").sort_values("formula"), ENTHALPIES | further, 3
    )


def failures(results: Results) -> list[Table]:
    columns = {"compound": "Compound", "formula": "Formula", "cause": "Cause"}
    return table(f"Compounds with {results.label}", "", results.read("failures"), columns)


def step_notes(summary: Path) -> list[Table]:
    columns = {"dataset": "Data", "step": "Step", "note": "Note"}
    return table("Steps of the solids analysis", "", read_csv(summary / "notes.csv"), columns)


def _errors(results: Results) -> pd.DataFrame:
    errors = model_errors(results).pivot(index="protocol", columns="method", values="mae_median")
    return errors[::-1].rename(PROTOCOLS).reset_index().assign(data=results.label)


def _pictures(folder: Path, hulls: Sequence[str]) -> tuple[Picture, ...]:
    return (
        *(
            picture(title, caption(f"solids/{name}"), folder / f"{name}.png")
            for name, title in FIGURES.items()
        ),
        picture(
            "The effect of ionicity",
            caption("solids/features", kind="dependence"),
            folder / "dependence/ionicity.png",
        ),
        *(
            picture(
                f"Stability in {system}",
                caption("solids/hull", system=system),
                folder / f"hulls/{system}.png",
            )
            for system in hulls
        ),
    )

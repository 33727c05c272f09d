"""What a run was made with. It names no time, user or machine, so that equal runs give equal pages."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from importlib.metadata import version
from typing import Any

import pandas as pd

from xcorrect.report.blocks import Table, table
from xcorrect.solids.summaries.results import Results
from xcorrect.sources.retrieval import registry

PACKAGES = ("xcorrect", "snakemake", "pymatgen", "ase", "scikit-learn", "pygam", "scipy", "numpy", "pandas")
# Those that name no file. A page is made to be passed on.
SETTINGS = {
    "solids": ("engine", "relax"),
    "analysis": ("splits", "seed", "resamples"),
    "reactions": ("vote_threshold", "l2", "seed"),
}


def provenance(
    config: Mapping[str, Any], solids: Sequence[Results], reactions: Collection[str], downloads: bool
) -> list[Table]:
    rows = [*_solids(config["solids"], solids), *_reactions(reactions)]
    if downloads:
        rows += [
            (
                f"Download: {name}",
                f"{source.citation} ({source.repository} at {source.commit[:7]}; {source.licence})",
            )
            for name, source in registry().items()
        ]
    settings = (
        f"{section}.{key} = {config[section][key]}" for section, keys in SETTINGS.items() for key in keys
    )
    rows.append(("Settings", ", ".join(settings)))
    rows.append(("Software", ", ".join(f"{name} {version(name)}" for name in PACKAGES)))
    return table(
        "Data, settings and software",
        "",
        pd.DataFrame(rows, columns=["a", "b"]),
        {"a": "Part", "b": "Origin"},
    )


def _solids(settings: Mapping[str, Any], solids: Sequence[Results]) -> Iterator[tuple[str, str]]:
    own = settings["compounds"] or settings["table"]
    for results in solids:
        levels = results.read("table").reindex(columns=["level"])["level"].dropna().unique()
        origin = "Your table" if own else "Computed by the xcorrect project on Materials Project structures"
        yield f"Solids with {results.label}", f"{origin}; level: {', '.join(sorted(levels)) or 'not stated'}"
    if solids:
        compiled = "Wang et al. (2021), as shipped with pymatgen"
        yield "Measured enthalpies", f"Your table; competing phases from {compiled}" if own else compiled


def _reactions(names: Collection[str]) -> Iterator[tuple[str, str]]:
    if "small" in names:
        yield (
            "Embedded reactions",
            "G2, DBH24, S22 and S22x5 from ASE; computed by the xcorrect project with PySCF",
        )

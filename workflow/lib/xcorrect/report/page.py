"""Putting the page together from a results folder."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import jinja2
import pandas as pd

from xcorrect.report import solids
from xcorrect.report.blocks import TEMPLATES, Section, Table, table
from xcorrect.report.provenance import provenance
from xcorrect.report.reactions import SetReport
from xcorrect.report.solids_findings import findings
from xcorrect.solids.summaries.results import Results
from xcorrect.tables import read_csv


class Inputs(NamedTuple):
    """Files of a run."""

    tables: Sequence[str]  # table.csv of each data set of solids
    failures: Sequence[str]  # of those that were computed, and not derived from another
    corrected: Sequence[str]  # of a user's
    solid_claims: str  # lies beside the solids' figures
    metrics: Sequence[str]  # of each set of reactions
    reaction_claims: Sequence[str]


def render(inputs: Inputs, config: Mapping[str, Any]) -> str:
    all_results = [Results(path, ("dft", "recommended")) for path in inputs.tables]
    computed = [results for results in all_results if str(results.folder / "failures.csv") in inputs.failures]
    corrected = {Path(path).parent.name: read_csv(path) for path in inputs.corrected}
    sets, summary = (
        [SetReport(Path(path).parent) for path in inputs.metrics],
        Path(inputs.solid_claims).parent,
    )

    found = {f"Solids with {r.label}": findings(r, corrected.get(r.name)) for r in all_results}
    found |= {reactions.title: reactions.findings() for reactions in sets}
    files = zip(("solids", "reactions"), [inputs.solid_claims, *inputs.reaction_claims], strict=False)
    claims = {paper: read_csv(path, ["paper", "here"]) for paper, path in files}
    claims = {paper: rows for paper, rows in claims.items() if rows["verdict"].ne("untestable").any()}
    found["The papers' claims"] = [_tally(paper, rows) for paper, rows in claims.items()]

    listed = [t for results in computed for t in solids.compounds(results, corrected.get(results.name))]
    failed = [t for results in computed for t in solids.failures(results)]
    origins = provenance(config, computed, [each.folder.name for each in sets], bool(inputs.reaction_claims))
    sections = [
        solids.section(all_results, summary / "figures", config["analysis"]["hulls"]),
        *(reactions.section() for reactions in sets),
        Section("Paper against here", [t for paper, rows in claims.items() for t in _claims(paper, rows)]),
        Section("Compounds and reactions", listed + [t for each in sets for t in each.reactions()]),
        Section("Failures", failed + [t for each in sets for t in each.failures()]),
        Section("Provenance", origins + solids.step_notes(summary)),
    ]
    loader = jinja2.FileSystemLoader(TEMPLATES)
    environment = jinja2.Environment(loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True)
    return environment.get_template("page.html").render(findings=found, sections=sections)


def _tally(paper: str, claims: pd.DataFrame) -> str:
    holds, fails, untestable = (claims["verdict"].eq(word).sum() for word in ("holds", "fails", "untestable"))
    return (
        f"Of {len(claims)} checks of the {paper} paper's figures against this run, {holds} hold, "
        f"{fails} fail, and {untestable} have too little data."
    )


def _claims(paper: str, claims: pd.DataFrame) -> list[Table]:
    columns = {"claim": "Claim", "data": "Data", "paper": "Paper", "here": "Here", "n": "n"}
    text = "The data and programs differ from the paper's, and a verdict takes no account of sampling error."
    return table(
        f"The {paper} paper", text, claims, columns | {"verdict": "Verdict", "criterion": "Holds if"}
    )

"""The claims of Adhikari, Bartel and Sutton (arXiv:2307.07609) against the results here.

Their compounds, structures and measurements differ from ours, so a value holds if it is within a fifth of
theirs. "ML" is their best model, the random forest.
"""

from dataclasses import replace

from xcorrect.claims import Claim
from xcorrect.solids.summaries.paper.accuracy import accuracy_claims
from xcorrect.solids.summaries.paper.explanation import explanation_claims
from xcorrect.solids.summaries.paper.stability import stability_claims
from xcorrect.solids.summaries.results import Results


def paper_against_here(results: Results) -> list[Claim]:
    if results.functional not in ("PBE", "SCAN"):
        return []
    claims = [*accuracy_claims(results), *explanation_claims(results), *stability_claims(results)]
    return [replace(claim, data=results.label) for claim in claims]

"""The paper's claims on decomposition enthalpies. Its main text gives no numbers for them."""

from collections.abc import Iterator
from dataclasses import replace

from xcorrect.claims import Claim, judge
from xcorrect.solids.summaries.paper.values import FOREST, TOLERANCE, ratio, shown, value_claim
from xcorrect.solids.summaries.results import Results
from xcorrect.solids.summaries.tables import decomposition_errors


def stability_claims(results: Results) -> Iterator[Claim]:
    model = FOREST if FOREST in results.hull_methods else "krr_laplacian"
    errors = decomposition_errors(results).set_index(["type", "method"]).astype(float)
    for kind in ("2", "3"):
        rows = errors.reindex([(kind, model), (kind, "dft")])
        claim = f"Type {kind}: ΔHd MAE of {results.method_label(model)} over that of {results.functional}"
        found = value_claim(claim, 1, ratio(*rows["mae"]), int(rows["n"].fillna(0).min()), 2)
        yield replace(found, paper="comparable", criterion=f"within {TOLERANCE:.0%} of 1")

    own = results.read("stability/dft")
    competing = own[own["type"] > 1]
    factor = ratio(*competing[["dHf", "dHd"]].astype(float).abs().median())
    claim = f"Types 2 and 3: median |ΔHf| over median |ΔHd| of {results.functional}"
    yield judge(claim, "10 to 100", shown(factor, 1), len(competing), 10 <= factor <= 100, "in that range")

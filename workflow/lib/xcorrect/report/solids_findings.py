"""What the analysis of one table of solids found, in sentences."""

from collections.abc import Iterator

import pandas as pd

from xcorrect.report.blocks import counted, listing
from xcorrect.solids.evaluation.dataset import MEV
from xcorrect.solids.evaluation.protocols import FEWEST_FORMULAS
from xcorrect.solids.feature_names import DESCRIPTIONS
from xcorrect.solids.models.catalogue import MODELS
from xcorrect.solids.summaries.results import Results
from xcorrect.solids.summaries.tables import decomposition_errors, model_errors

MAIN_FEATURES = 3


def findings(results: Results, corrected: pd.DataFrame | None) -> list[str]:
    """`corrected` is a user's table under the shipped model."""
    said = [] if corrected is None else [_corrections(corrected)]
    if results.compounds.empty:
        return [*said, "No compound has an experimental value, so no error could be measured."]
    return [*said, *_accuracy(results), *_explanation(results), *_stability(results)]


def _corrections(corrected: pd.DataFrame) -> str:
    if corrected.empty:
        return "No compound has a formation enthalpy to correct."
    change = MEV * (corrected["dHf_pred"] - corrected["dHf_dft"]).abs().mean()
    return (
        f"The shipped correction moves the formation enthalpy of your {counted(len(corrected), 'compound')} "
        f"by {change:.0f} meV/atom on average. Compounds outside what it was trained on: "
        f"{corrected['outside'].count()}."
    )


def _accuracy(results: Results) -> Iterator[str]:
    error = results.compounds["error"]
    yield (
        f"{results.functional} misses the measured formation enthalpy of {counted(len(error), 'compound')} "
        f"by {error.abs().mean():.0f} meV/atom on average, and is too high for {(error < 0).mean():.0%}."
    )
    table = model_errors(results).set_index(["protocol", "method"])
    if table.empty:
        yield f"No model was trained on this table: that takes {FEWEST_FORMULAS} measured formulas."
        return
    maes = table.loc["random", "mae_median"]
    rival = maes.drop(["dft", "recommended"]).idxmin()
    yield (
        f"On compounds that it has not seen, the recommended model errs by {maes['recommended']:.0f} "
        f"meV/atom. The best of the paper's models ({MODELS[rival].label}) errs by {maes[rival]:.0f}."
    )
    if "chemical_space" in table.index:
        strict = table.loc["chemical_space", "recommended"]
        yield (
            f"With whole chemical systems held out, the recommended model errs by {strict['mae_median']:.0f} "
            f"meV/atom, and its 90% intervals hold {strict['coverage']:.0%} of the measurements."
        )


def _explanation(results: Results) -> Iterator[str]:
    for step in results.read("explanation/threshold").itertuples():
        yield (
            f"Uncorrected, {results.functional} errs by {step.mae_below:.0f} meV/atom below an ionicity of "
            f"{step.threshold:.2f} and by {step.mae_above:.0f} above it"
            f"{'' if step.p_value < 0.05 else ', a step that chance could give'}."
        )
    if len(ranked := results.read("explanation/impact")["feature"][:MAIN_FEATURES]):
        labels = [f"“{DESCRIPTIONS[feature].label}”" for feature in ranked]
        yield f"The size of its error depends most on the features {listing(labels)}."


def _stability(results: Results) -> Iterator[str]:
    maes = decomposition_errors(results).query("type == 'all'").set_index("method")["mae"]
    if "recommended" in maes:
        yield (
            f"Decomposition enthalpies, which decide stability, err by {maes['dft']:.0f} meV/atom before the "
            f"correction and by {maes['recommended']:.0f} after it."
        )

"""The recommended model on each split of a set."""

from collections.abc import Iterable, Mapping

import pandas as pd

from xcorrect.reactions.evaluation import COLUMNS
from xcorrect.reactions.protocols import Split
from xcorrect.reactions.recommended.correction import Correction, Estimate
from xcorrect.reactions.recommended.estimator import RecommendedRegression
from xcorrect.reactions.recommended.prediction import Molecules, cases

FEWEST_GROUPS = 10  # with fewer, the residuals hold no 90th percentile


def fit_correction(rows: pd.DataFrame, molecules: Mapping[str, Molecules]) -> Correction | None:
    """None if too few of the reactions have references and geometries."""
    rows = rows[rows["reaction"].isin(molecules)].dropna(subset="reference")
    if rows["group"].nunique() < FEWEST_GROUPS:
        return None
    model = RecommendedRegression().fit(
        cases(rows, molecules), rows["reference"], rows["subset"], rows["group"]
    )
    return model.correction_


def evaluate_recommended(
    splits: Iterable[Split], known: Mapping[str, Molecules], tested: Mapping[str, Molecules]
) -> pd.DataFrame:
    """Predictions. `known` holds the molecules of the training reactions, and `tested` those to predict."""
    columns = [*COLUMNS["predictions"], *Estimate._fields[1:], "without_fallback"]
    parts = []
    for split in splits:
        test = split.test[split.test["reaction"].isin(tested)]
        if len(test) and (correction := fit_correction(split.train, known)):
            inputs = cases(test, tested)
            part = test.assign(
                **pd.DataFrame([correction.estimate(case) for case in inputs], test.index),
                without_fallback=[correction.estimate(case, fallback=False).predicted for case in inputs],
                model="recommended",
                protocol=split.protocol,
                fold=split.fold,
            )
            parts.append(part.reindex(columns=columns))
    return pd.concat(parts) if parts else pd.DataFrame(columns=columns)

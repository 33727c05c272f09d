"""One model's predictions for compounds that its fit never saw."""

from typing import Any

import numpy as np
import pandas as pd

from xcorrect.solids.evaluation.dataset import Dataset
from xcorrect.solids.evaluation.outcome import Outcome
from xcorrect.solids.evaluation.protocols import random_splits, shortfall, space_folds
from xcorrect.solids.models.catalogue import MODELS

COLUMNS = {
    "predictions": ["compound", "model", "protocol", "split", "dHf_pred", "lower", "upper"],
    "hyperparameters": ["model", "protocol", "split", "parameter", "value"],
}


def evaluate(data: Dataset, model: str, splits: int, seed: int) -> Outcome:
    """Tune, fit and predict in every split of both protocols."""
    X, y = data.inputs(model), data.error
    compounds, dft = data.table["compound"].to_numpy(), data.table["dHf_dft"].to_numpy()
    randoms, folds = random_splits(data, splits, seed), space_folds(data, seed)
    predictions, chosen = [], []
    for protocol, number, train, test, groups in randoms + folds:
        fitted = MODELS[model].build(random_state=seed).fit(X.iloc[train], y[train], groups=groups[train])
        corrected = zip(compounds[test], _estimates(fitted, X.iloc[test], dft[test]).round(6), strict=True)
        predictions += [(compound, model, protocol, number, *values) for compound, values in corrected]
        chosen += [(model, protocol, number, *choice) for choice in fitted.best_params_.items()]
    done = f"{model}: {len(randoms)} random splits and {len(folds)} chemical_space folds."
    notes = [done, "" if folds else shortfall(data), *data.remarks]
    return Outcome.of(COLUMNS, notes, predictions=predictions, hyperparameters=chosen)


def _estimates(fitted: Any, X: pd.DataFrame, dft: np.ndarray) -> np.ndarray:
    """The corrected enthalpy and its interval, which only the recommended model gives."""
    if hasattr(fitted, "correction_"):
        return fitted.correction_.estimate(X)[["dHf_pred", "lower", "upper"]].to_numpy()
    return np.column_stack([dft + fitted.predict(X), np.full((len(X), 2), np.nan)])

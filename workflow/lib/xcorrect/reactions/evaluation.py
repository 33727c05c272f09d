"""The paper's three models on each split: predictions, coefficients and how the forest did."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone

from xcorrect.reactions.importance import permutation_importance
from xcorrect.reactions.levels import TERMS
from xcorrect.reactions.metrics import errors
from xcorrect.reactions.protocols import Split
from xcorrect.reactions.routed import FULL, RoutedRegression

SPLIT = ["functional", "basis", "protocol", "fold"]
PREDICTION = ["reaction", "subset", "functional", "basis", "model", "protocol", "fold", "reference", "dft"]
COLUMNS = {
    "predictions": [*PREDICTION, "predicted", "superset", "group", "linear_model", "favourite", "vote"],
    "coefficients": [
        *SPLIT,
        "linear_model",
        "origin",
        *TERMS[:-1],
        "intercept",
        "n",
        "train_mape",
        "test_mape",
    ],
    "classifier": [*SPLIT, "trees", "depth", "n_train", "train_accuracy", "n_test", "test_accuracy"],
    "importance": [*SPLIT, "part", "term", "score", "importance", "deviation"],
}


def evaluate(splits: Iterable[Split], model: RoutedRegression) -> dict[str, pd.DataFrame]:
    """The tables of `COLUMNS`. The model sees only a split's training reactions."""
    parts: dict[str, list[pd.DataFrame]] = {name: [] for name in COLUMNS}
    for split in splits:
        fitted = clone(model).fit(_terms(split.train), split.train["reference"], split.train["superset"])
        labels = split.test.iloc[0][SPLIT[:2]].to_dict() | {"protocol": split.protocol, "fold": split.fold}
        for name, frame in _tables(fitted, split):
            parts[name].append(frame.assign(**labels).reindex(columns=COLUMNS[name]))
    return {
        name: pd.concat(frames) if frames else pd.DataFrame(columns=COLUMNS[name])
        for name, frames in parts.items()
    }


def _tables(model: RoutedRegression, split: Split) -> Iterator[tuple[str, pd.DataFrame]]:
    test, terms = split.test, _terms(split.test)
    routed, favourite, vote = model.route(terms)
    choices = {"lr_full": np.full(len(test), FULL), "lr_superset": model.available(test["superset"])}
    for name, chosen in (choices | {"rf_lr": routed}).items():
        rows = test.assign(model=name, predicted=model.predict_with(terms, chosen), linear_model=chosen)
        yield "predictions", rows.assign(favourite=favourite, vote=vote) if name == "rf_lr" else rows
    yield "coefficients", pd.DataFrame([_coefficients(model, name, split) for name in model.library_])
    if model.forest_ is None or split.protocol == "external":
        return
    summary = {"trees": model.forest_.n_estimators, "depth": model.forest_.max_depth or "unlimited"}
    for part, rows in (("train", split.train), ("test", test)):
        classes = np.asarray(rows["superset"], dtype=str)
        summary |= {f"n_{part}": len(rows), f"{part}_accuracy": model.forest_.score(_terms(rows), classes)}
        if (split.protocol, split.fold) == ("random", 0):  # one 80/20 split, as in the paper
            importance = permutation_importance(model.forest_, _terms(rows), classes, model.random_state)
            yield "importance", importance.assign(part=part)
    yield "classifier", pd.DataFrame([summary])


def _coefficients(model: RoutedRegression, name: str, split: Split) -> dict[str, Any]:
    linear = model.library_[name]
    row = {"linear_model": name, "origin": model.origins_[name], "intercept": linear.intercept_}
    for part, rows in (("test", split.test), ("train", split.train)):
        rows = rows if name == FULL else rows[rows["superset"] == name]
        if len(rows):
            row[f"{part}_mape"] = errors(linear.predict(_terms(rows)), rows["reference"], rows["subset"])[
                "mape"
            ]
    return row | {"n": len(rows)} | dict(zip(TERMS[:-1], linear.coef_, strict=True))


def _terms(rows: pd.DataFrame) -> np.ndarray:
    return rows[list(TERMS)].to_numpy(dtype=float)

"""Permutation importance of the terms for the forest."""

import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import precision_recall_fscore_support

from xcorrect.reactions.levels import TERMS

ROUNDS = 30
SCORES = ("accuracy", "precision", "recall", "f1")


def permutation_importance(
    forest: RandomForestClassifier, terms: np.ndarray, classes: np.ndarray, seed: int
) -> pd.DataFrame:
    """How far each score falls when one term is shuffled. All but accuracy are means over the classes.

    All rounds of a term go through the forest in one call, which is what takes the time.
    """
    generator = np.random.default_rng(seed)
    names = np.union1d(classes, forest.classes_)
    truth, codes = np.searchsorted(names, classes), np.searchsorted(names, forest.classes_)

    def scores(rows: np.ndarray) -> np.ndarray:
        rounds = codes[forest.predict_proba(rows).argmax(axis=1)].reshape(-1, len(terms))
        macro = (precision_recall_fscore_support(truth, r, average="macro", zero_division=0) for r in rounds)
        return np.c_[(rounds == truth).mean(axis=1), [values[:3] for values in macro]]

    intact, rows = scores(terms), []
    for column, term in enumerate(TERMS):
        shuffled = np.tile(terms, (ROUNDS, 1))
        shuffled[:, column] = np.concatenate([generator.permutation(terms[:, column]) for _ in range(ROUNDS)])
        drops = (intact - scores(shuffled)).T
        rows += [(term, score, drop.mean(), drop.std()) for score, drop in zip(SCORES, drops, strict=True)]
    return pd.DataFrame(rows, columns=["term", "score", "importance", "deviation"])

"""The forest that tells a reaction's class, with its size and depth tuned on out-of-bag reactions."""

from typing import Any

import numpy as np
from sklearn.ensemble import RandomForestClassifier

# Largest first, which wins a tie: its votes are the steadiest.
TREES = (200, 100, 50)
DEPTHS = (None, 12, 8, 4)


def tuned_forest(terms: np.ndarray, classes: np.ndarray, seed: int) -> RandomForestClassifier:
    forest = RandomForestClassifier(TREES[0], random_state=seed).fit(terms, classes)
    accuracy = out_of_bag_accuracy(forest, terms, classes)
    trees, depth = max(accuracy, key=accuracy.__getitem__)
    if depth is None:
        forest.estimators_, forest.n_estimators = forest.estimators_[:trees], trees
        return forest
    return RandomForestClassifier(trees, max_depth=depth, random_state=seed).fit(terms, classes)


def out_of_bag_accuracy(
    forest: RandomForestClassifier, terms: np.ndarray, classes: np.ndarray
) -> dict[tuple[int, int | None], float]:
    """The whole grid from one fully grown forest: its first trees are a smaller forest, and the nodes at
    some depth are the leaves of a shallower one.
    """
    single, truth = terms.astype(np.float32), np.searchsorted(forest.classes_, classes)
    votes = np.zeros((len(DEPTHS), len(terms), len(forest.classes_)))
    accuracy: dict[tuple[int, int | None], float] = {}
    for count, (tree, bag) in enumerate(zip(forest.estimators_, forest.estimators_samples_, strict=True), 1):
        unseen = np.flatnonzero(np.bincount(bag, minlength=len(terms)) == 0)
        if unseen.size:
            votes[:, unseen] += tree.tree_.value[_nodes_at_depths(tree.tree_, single[unseen]), 0]
        if count in TREES:
            scores = (votes.argmax(axis=2) == truth).mean(axis=1)
            accuracy |= {(count, depth): float(score) for depth, score in zip(DEPTHS, scores, strict=True)}
    return {(trees, depth): accuracy[trees, depth] for trees in TREES for depth in DEPTHS}


def _nodes_at_depths(tree: Any, terms: np.ndarray) -> np.ndarray:
    paths = tree.decision_path(terms)
    roots, leaves = paths.indptr[:-1], paths.indptr[1:] - 1
    return paths.indices[[leaves if d is None else np.minimum(roots + d, leaves) for d in DEPTHS]]

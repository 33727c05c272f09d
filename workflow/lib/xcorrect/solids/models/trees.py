"""Exact least-squares regression trees (CART), compiled by numba.

scikit-learn sorts a node's rows for every feature that it tries. Here the rows are sorted once for a whole
forest, and a split keeps each feature's order.
"""

import numpy as np
from numba import njit

# A tree is an array of nodes. A leaf has left == 0, and a right child follows its left sibling.
NODE = np.dtype([("feature", np.int32), ("left", np.int32), ("threshold", float), ("value", float)])


@njit(cache=True)
def grow_tree(
    columns: np.ndarray,
    ranked: np.ndarray,
    y: np.ndarray,
    weights: np.ndarray,
    tries: int,
    leaf: int,
    seed: int,
) -> np.ndarray:
    """One tree on the rows of positive weight.

    `columns` is features x rows, and `ranked` its argsort. A split is the best among `tries` random features
    that vary in the node, and leaves at least `leaf` distinct rows on each side.
    """
    np.random.seed(seed)  # noqa: NPY002 (numba's own stream, apart from numpy's)
    size = np.count_nonzero(weights)
    order = ranked.copy()
    spare = np.empty(len(y), order.dtype)
    goes_left = (weights > 0).astype(np.uint32)
    _partition(order, 0, len(y), goes_left, spare)

    nodes, spans = np.zeros(2 * size, NODE), np.empty((2 * size, 2), np.int64)
    spans[0, 0], spans[0, 1] = 0, size
    features, pulls = np.arange(len(columns)), np.empty(len(y))
    count, current = 1, -1
    while (current := current + 1) < count:
        node, start, stop = nodes[current], spans[current, 0], spans[current, 1]
        total = weight = 0.0
        for place in range(start, stop):
            row = order[0, place]
            total, weight = total + weights[row] * y[row], weight + weights[row]
        node.value = total / weight
        if stop - start < 2 * leaf:
            continue
        for place in range(start, stop):
            row = order[0, place]
            pulls[row] = weights[row] * (y[row] - node.value)
        feature, cut = _best_split(columns, order, start, stop, pulls, weights, weight, features, tries, leaf)
        if cut == 0:
            continue
        below, above = columns[feature, order[feature, cut - 1]], columns[feature, order[feature, cut]]
        node.feature, node.left, node.threshold = feature, count, (below + above) / 2
        spans[count, 0], spans[count, 1], spans[count + 1, 0], spans[count + 1, 1] = start, cut, cut, stop
        count += 2
        for place in range(start, stop):
            goes_left[order[feature, place]] = place < cut
        # Leaves need only their rows, which the first feature's order holds.
        both_leaves = max(cut - start, stop - cut) < 2 * leaf
        _partition(order[:1] if both_leaves else order, start, stop, goes_left, spare)
    return nodes[:count].copy()


@njit(cache=True, inline="always")
def _best_split(
    columns: np.ndarray,
    order: np.ndarray,
    start: int,
    stop: int,
    pulls: np.ndarray,
    weights: np.ndarray,
    weight: float,
    features: np.ndarray,
    tries: int,
    leaf: int,
) -> tuple[int, int]:
    """The feature and the place in its order where the right side starts; the place is 0 if none helps."""
    best_feature, best_cut, best_gain = 0, 0, 1e-24
    remaining = 1 if stop - start == 2 else tries  # any feature that varies parts two rows equally well
    for drawn in range(len(features)):
        pick = drawn + int(np.random.random() * (len(features) - drawn))  # noqa: NPY002
        feature = features[pick]
        features[pick], features[drawn] = features[drawn], feature
        if columns[feature, order[feature, start]] == columns[feature, order[feature, stop - 1]]:
            continue
        pull = left = 0.0
        for place in range(np.uint64(start), np.uint64(stop - leaf)):
            row = order[feature, place]
            pull, left = pull + pulls[row], left + weights[row]
            # The fall in squared error is proportional to pull² / (left × right).
            if pull * pull > best_gain * left * (weight - left):
                cut = int(np.int64(place)) + 1
                if cut - start >= leaf and columns[feature, row] < columns[feature, order[feature, cut]]:
                    best_feature, best_cut, best_gain = feature, cut, pull * pull / (left * (weight - left))
        remaining -= 1
        if remaining == 0:
            break
    return best_feature, best_cut


@njit(cache=True, inline="always")
def _partition(order: np.ndarray, start: int, stop: int, goes_left: np.ndarray, spare: np.ndarray) -> None:
    """Move the rows that go left to the front of the span, in every feature's order.

    Unsigned indices spare numba's check for negative ones, and writing both sides spares a branch.
    """
    for feature in range(len(order)):
        left, right = np.uint64(start), np.uint64(0)
        for place in range(np.uint64(start), np.uint64(stop)):
            row = order[feature, place]
            order[feature, left] = spare[right] = row
            left += goes_left[row]
            right += np.uint64(1) - goes_left[row]
        for place in range(right):
            order[feature, left + place] = spare[place]


@njit(cache=True)
def predict_tree(nodes: np.ndarray, X: np.ndarray) -> np.ndarray:
    predicted = np.empty(len(X))
    for row in range(len(X)):
        node = nodes[0]
        while node.left:
            node = nodes[node.left + (X[row, node.feature] > node.threshold)]
        predicted[row] = node.value
    return predicted

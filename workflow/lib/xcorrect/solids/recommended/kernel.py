"""How alike two compounds' errors are expected to be, part by part. docs/solids-models.md explains each."""

from collections.abc import Iterator, Mapping
from functools import cache

import numpy as np
from scipy.spatial.distance import cdist

from xcorrect.solids.recommended.description import Description, element_properties
from xcorrect.solids.scaling import Scaling

# The mean distance, in standard deviations, over which likeness falls by a factor of e.
LENGTHS = {"elements": 1.0, "states": 1.0, "features": 2.0}
SITE_BATCH = 200  # bounds the memory
Parts = Iterator[tuple[str, np.ndarray]]


def _likeness(left: np.ndarray, right: np.ndarray, length: float) -> np.ndarray:
    """The Laplacian kernel."""
    distances = cdist(left, right, "cityblock")
    distances *= -1 / length
    return np.exp(distances, out=distances)


@cache
def _kinship(length: float) -> np.ndarray:
    properties = element_properties()
    return _likeness(properties, properties, length * properties.shape[1])


class _Comparison:
    """Likeness to the `known` rows, by the mean distance over the columns that vary."""

    def __init__(self, known: np.ndarray, scaled_by: np.ndarray, length: float) -> None:
        self._scaler = Scaling().fit(scaled_by)
        self._varying = np.isfinite(self._scaler.scale_)
        self._known, self._length = self._scaled(known), length * max(self._varying.sum(), 1)

    def __call__(self, new: np.ndarray) -> np.ndarray:
        return _likeness(self._scaled(new), self._known, self._length)

    def _scaled(self, rows: np.ndarray) -> np.ndarray:
        return np.ascontiguousarray(self._scaler.transform(rows)[:, self._varying])


class Kernel:
    """Compares compounds with the `known` ones. All scaling is learnt from `scaled_by`, by default those."""

    def __init__(
        self, known: Description, lengths: Mapping[str, float] = LENGTHS, scaled_by: Description | None = None
    ) -> None:
        self.known, self._kinship = known, _kinship(lengths["elements"])
        self._states = _Comparison(known.states, (scaled_by or known).states, lengths["states"])
        self._features = _Comparison(_whole(known), _whole(scaled_by or known), lengths["features"])
        elements = known.shares @ np.eye(len(self._kinship))[known.elements]
        self._amounts, self._kin = elements.T.copy(), self._kinship @ elements.T
        self._scaled_kin = {
            name: (known.shares @ (factors * self._kinship[known.elements])).T.copy()
            for name, factors in _factors(known).items()
        }

    def parts(self, new: Description) -> Parts:
        """New by known compounds. They come one at a time, since each can be large."""
        for name, part in self._site_parts(new):
            yield name, new.shares @ part
        yield "bond", new.bonds @ self._bond_part(new)
        yield from self._compound_parts(new)

    def total(self, new: Description, weights: Mapping[str, float]) -> np.ndarray:
        return np.asarray(sum(weights[name] * part for name, part in self.parts(new) if name in weights))

    def site_terms(self, new: Description, weights: Mapping[str, float], dual: np.ndarray) -> np.ndarray:
        """Each site's share of its compound's correction."""
        return new.shares.data * sum(
            weights.get(name, 0) * part @ dual for name, part in self._site_parts(new)
        )

    def pair_terms(self, one: Description, weights: Mapping[str, float], dual: np.ndarray) -> np.ndarray:
        """For a single compound, in the order of `combinations_with_replacement` over its sites."""
        kin = one.shares.data[:, None] * self._kin[one.elements]
        together = (2 - np.eye(len(kin))) * ((kin * dual) @ kin.T)
        bonded = one.bonds.data * (self._bond_part(one) @ dual)[one.bonds.indices]
        return weights["pair"] * together[np.triu_indices(len(kin))] + weights.get("bond", 0) * bonded

    def _site_parts(self, new: Description) -> Parts:
        """New sites by known compounds."""
        in_salt = np.repeat(new.is_salt, np.diff(new.shares.indptr))
        yield "element", self._amounts[new.elements]
        yield "element_in_salt", np.outer(in_salt, self.known.is_salt) * self._amounts[new.elements]
        yield "kin", self._kin[new.elements]
        for name, factors in _factors(new).items():
            yield name, factors * self._scaled_kin[name][new.elements]
        batches = (slice(start, start + SITE_BATCH) for start in range(0, len(new.elements), SITE_BATCH))
        yield "state", np.vstack([self._state_part(new.elements[s], new.states[s]) for s in batches])

    def _state_part(self, elements: np.ndarray, states: np.ndarray) -> np.ndarray:
        likeness = self._states(states)
        likeness *= self._kinship[:, self.known.elements][elements]
        return likeness @ self.known.shares.T

    def _bond_part(self, new: Description) -> np.ndarray:
        """New pairs by known compounds. Pairs are as alike as their elements are kin, either way round."""
        (a, b), (c, d) = new.pairs.T, (self._kinship[:, end] for end in self.known.pairs.T)
        return (c[a] * d[b] + d[a] * c[b]) @ self.known.bonds.T

    def _compound_parts(self, new: Description) -> Parts:
        known, kin = self.known, new.shares @ self._kin[new.elements]
        yield "pair", kin * kin
        yield "alloy", np.outer(~new.is_salt, ~known.is_salt) * kin
        for name, products in (
            ("step", np.outer(_step(new), _step(known))),
            ("enthalpy", np.outer(new.numbers[:, 0], known.numbers[:, 0])),
        ):
            yield name, products
            yield f"{name}_by_kin", products * kin
        yield "functionals", new.shifts @ known.shifts.T
        yield "features", self._features(_whole(new))


def _factors(compounds: Description) -> dict[str, np.ndarray]:
    """The states of a site that part of its error is proportional to."""
    states = np.nan_to_num(compounds.states)
    return {"charge": states[:, :1], "bond_order": states[:, 1:2]}


def _step(compounds: Description) -> np.ndarray:
    """From PBE to r2SCAN."""
    return compounds.shifts[:, 0] - compounds.shifts[:, 1]


def _whole(compounds: Description) -> np.ndarray:
    """The features, and the mean, largest and smallest of the elements' properties."""
    properties, starts = element_properties()[compounds.elements], compounds.shares.indptr[:-1]
    extremes = (extreme.reduceat(properties[:, :4], starts) for extreme in (np.maximum, np.minimum))
    return np.hstack([compounds.numbers, compounds.shifts, compounds.shares @ properties, *extremes])

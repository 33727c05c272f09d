"""How alike two compounds' errors are expected to be, part by part. docs/solids-models.md explains each."""

from collections.abc import Mapping
from functools import cache

import numpy as np
from scipy.spatial.distance import cdist

from xcorrect.solids.recommended.description import Description, element_properties
from xcorrect.solids.scaling import Scaling

# The mean distance, in standard deviations, over which likeness falls by a factor of e.
LENGTHS = {"elements": 1.0, "states": 1.0, "features": 2.0}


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
        self._charges = (known.shares @ (_charges(known) * self._kinship[known.elements])).T.copy()

    def parts(self, new: Description) -> dict[str, np.ndarray]:
        """New by known compounds."""
        by_site = {name: new.shares @ part for name, part in self._site_parts(new).items()}
        return by_site | self._compound_parts(new, by_site["kin"])

    def total(self, new: Description, weights: Mapping[str, float]) -> np.ndarray:
        parts = self.parts(new)
        return np.sum([weight * parts[name] for name, weight in weights.items()], axis=0)

    def site_terms(self, new: Description, weights: Mapping[str, float], dual: np.ndarray) -> np.ndarray:
        """Each site's share of its compound's correction."""
        parts = self._site_parts(new)
        return new.shares.data * sum(weights[name] * part @ dual for name, part in parts.items())

    def pair_terms(self, one: Description, weights: Mapping[str, float], dual: np.ndarray) -> np.ndarray:
        """Site by site, for a single compound."""
        kin = one.shares.data[:, None] * self._site_parts(one)["kin"]
        return weights["pair"] * (kin * dual) @ kin.T

    def _site_parts(self, new: Description) -> dict[str, np.ndarray]:
        """New sites by known compounds."""
        states = self._states(new.states)
        states *= self._kinship[:, self.known.elements][new.elements]
        return {
            "element": self._amounts[new.elements],
            "kin": self._kin[new.elements],
            "charge": _charges(new) * self._charges[new.elements],
            "state": states @ self.known.shares.T,
        }

    def _compound_parts(self, new: Description, kin: np.ndarray) -> dict[str, np.ndarray]:
        known = self.known
        step = np.outer(_step(new), _step(known))
        enthalpy = np.outer(new.numbers[:, 0], known.numbers[:, 0])
        return {
            "pair": kin * kin,
            "alloy": np.outer(~new.is_salt, ~known.is_salt) * kin,
            "step": step,
            "step_by_kin": step * kin,
            "functionals": new.shifts @ known.shifts.T,
            "enthalpy": enthalpy,
            "enthalpy_by_kin": enthalpy * kin,
            "features": self._features(_whole(new)),
        }


def _charges(compounds: Description) -> np.ndarray:
    return np.nan_to_num(compounds.states[:, :1])


def _step(compounds: Description) -> np.ndarray:
    """From PBE to r2SCAN."""
    return compounds.shifts[:, 0] - compounds.shifts[:, 1]


def _whole(compounds: Description) -> np.ndarray:
    """The features, and the mean, largest and smallest of the elements' properties."""
    properties, starts = element_properties()[compounds.elements], compounds.shares.indptr[:-1]
    extremes = (extreme.reduceat(properties[:, :4], starts) for extreme in (np.maximum, np.minimum))
    return np.hstack([compounds.numbers, compounds.shifts, compounds.shares @ properties, *extremes])

"""A fitted correction: what it predicts, how sure it is and why, and how it is stored."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import lru_cache
from itertools import product
from pathlib import Path
from typing import NamedTuple

import numpy as np

from xcorrect.errors import InputError
from xcorrect.files import write_atomically
from xcorrect.reactions.molecule import Molecule
from xcorrect.reactions.recommended import descriptors
from xcorrect.reactions.recommended.domain import Domain

FORMAT = 1
# Combinations of the terms, in the order of TERMS, that cancel less than the terms themselves.
COMBINATIONS = {
    "scaling of the SCF energy": (1, 1, 1, 1, 1, 1, 0),
    "dispersion energy": (0, 0, 0, 0, 0, 0, 1),
    "exchange energy": (0, 0, 0, 0, 1, 0, 0),
    "correlation energy": (0, 0, 0, 0, 0, 1, 0),
    "kinetic energy": (1, 0, 0, 0, 0, 0, 0),
    "nuclear repulsion": (0, 1, 0, 0, 0, 0, 0),
    "electron less nuclear repulsion": (0, -1, 0, 1, 0, 0, 0),
}
COMBINED = np.array(list(COMBINATIONS.values()))


class Case(NamedTuple):
    """A reaction: its seven terms in kcal/mol, and its molecules with their coefficients."""

    terms: np.ndarray
    molecules: Sequence[tuple[Molecule, float]]

    def features(self, domain: Domain | None = None) -> np.ndarray:
        geometry = np.zeros(sum(descriptors.block_sizes()))
        for molecule, coefficient in self.molecules:
            geometry += coefficient * _describe(
                molecule, domain if domain and domain.departures(molecule) else None
            )
        return np.r_[COMBINED @ self.terms, geometry]


_describe = lru_cache(maxsize=5000)(descriptors.describe)


def feature_blocks() -> np.ndarray:
    """The number of each feature's block."""
    sizes = (1,) * len(COMBINATIONS) + descriptors.block_sizes()
    return np.repeat(np.arange(len(sizes)), sizes)


class Estimate(NamedTuple):
    """In kcal/mol. `lower` and `upper` bound a 90% interval. `outside` says what the model has not seen."""

    predicted: float
    lower: float
    upper: float
    outside: str


@dataclass(frozen=True)
class Correction:
    coefficients: np.ndarray
    variances: np.ndarray  # of the coefficients, after training
    priors: np.ndarray  # and before
    interval_factor: float  # a 90% interval's half-width over the spread
    largest_spread: float  # in training
    domain: Domain

    def estimate(self, case: Case, fallback: bool = True) -> Estimate:
        """With `fallback`, what lies outside the domain goes uncorrected, and widens the interval instead."""
        whole = case.features()
        kept = case.features(self.domain) if fallback else whole
        spread = float(np.sqrt(kept**2 @ self.variances + (whole - kept) ** 2 @ self.priors))
        outside = [cause for molecule, _ in case.molecules for cause in self.domain.departures(molecule)]
        if spread > self.largest_spread:
            outside.append("a larger change than any in training")
        predicted, margin = float(case.terms.sum() + kept @ self.coefficients), self.interval_factor * spread
        return Estimate(predicted, predicted - margin, predicted + margin, "; ".join(dict.fromkeys(outside)))

    def contributions(self, case: Case) -> dict[str, float]:
        """The parts of the correction in kcal/mol, largest first, such as "H–O contacts". They sum to it."""
        on_terms, *on_blocks = np.split(
            self.coefficients, np.cumsum([len(COMBINATIONS), *descriptors.block_sizes()])[:-1]
        )
        parts = defaultdict(float, zip(COMBINATIONS, on_terms * (COMBINED @ case.terms), strict=True))
        for molecule, count in case.molecules:
            symbols, index = np.unique(molecule.symbols, return_inverse=True)
            members = np.eye(len(symbols))[index]
            for block, coefficients in zip(descriptors.blocks(molecule, self.domain), on_blocks, strict=True):
                sums = count * members.T @ block.energies(coefficients)
                if sums.ndim == 1:
                    names = [f"{block.kind} at {symbol}" for symbol in symbols]
                else:
                    names = [f"{'–'.join(sorted(pair))} {block.kind}" for pair in product(symbols, repeat=2)]
                    sums = (sums @ members).ravel()
                for name, energy in zip(names, sums, strict=True):
                    parts[name] += energy
        return {name: float(parts[name]) for name in sorted(parts, key=lambda name: -abs(parts[name]))}

    def write(self, path: str | Path) -> None:
        fields = {"format": FORMAT, "descriptors": descriptors.VERSION} | asdict(self)
        for name, digits in (("coefficients", 7), ("variances", 3), ("priors", 3)):
            fields[name] = [float(f"{value:.{digits}g}") for value in getattr(self, name)]
        write_atomically(path, json.dumps(fields, separators=(",", ":")) + "\n")

    @classmethod
    def read(cls, path: str | Path) -> "Correction":
        fields = json.loads(Path(path).read_text(encoding="utf-8"))
        if fields.pop("format") > FORMAT or fields.pop("descriptors") > descriptors.VERSION:
            raise InputError(f"{path} needs a newer xcorrect.")
        arrays = {name: np.array(fields[name]) for name in ("coefficients", "variances", "priors")}
        domain = Domain(**fields["domain"] | {"elements": tuple(fields["domain"]["elements"])})
        return cls(**fields | arrays | {"domain": domain})

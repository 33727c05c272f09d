"""A fitted correction: what it predicts, how sure it is and why, and how it is stored."""

import json
from dataclasses import dataclass, fields
from functools import cached_property
from itertools import combinations_with_replacement
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd
from ase.data import chemical_symbols
from scipy.linalg import cholesky, solve_triangular

from xcorrect.errors import InputError
from xcorrect.files import write_atomically
from xcorrect.solids.recommended.description import INPUTS, Description, describe
from xcorrect.solids.recommended.domain import Departure, Domain
from xcorrect.solids.recommended.kernel import Kernel

FORMAT = 2  # 1 has fewer parts in its kernel
BATCH = 200  # new compounds, which bounds the memory
IN_WORDS = {
    "difference between functionals": ("step", "step_by_kin", "functionals"),
    "scaling of the DFT enthalpy": ("enthalpy", "enthalpy_by_kin"),
    "bonding without anions": ("alloy",),
}


@dataclass(frozen=True)
class Correction:
    """Energies are in eV/atom. Rows to correct have the columns of the workflow's table.csv."""

    levels: list[str]  # that it is valid for, such as "gpaw PBE"
    weights: dict[str, float]  # of the kernel's parts
    lengths: dict[str, float]
    noise_levels: list[float]  # variances of a measurement, of an alloy and of a salt
    interval_factor: float  # a 90% interval's half-width over the spread
    raw_margin: float  # that half-width for uncorrected DFT
    known: pd.DataFrame  # the training compounds' inputs, `dual` coefficients and `noise` variances

    def predict(self, rows: pd.DataFrame) -> np.ndarray:
        """What to add to the DFT enthalpy."""
        return np.concatenate([self._corrected(batch)[0] for batch in _batches(rows)])

    def estimate(self, rows: pd.DataFrame) -> pd.DataFrame:
        """`dHf_pred`, the 90% interval from `lower` to `upper`, and what lies `outside` the domain."""
        return pd.concat(map(self._estimate, _batches(rows)))

    def contributions(self, row: pd.DataFrame) -> dict[str, float]:
        """The parts of one compound's correction, largest first, such as "O atoms". They sum to it."""
        new, kernel, dual = self._describe(row), self._kernel, self.known["dual"].to_numpy()
        symbols = [chemical_symbols[number] for number in new.elements]
        charges = ("" if np.isnan(charge) else f" of charge {charge:+z.2f}" for charge in new.states[:, 0])
        sites = zip(symbols, charges, kernel.site_terms(new, self.weights, dual), strict=True)
        found = {f"{symbol} atoms{charge}": term for symbol, charge, term in sites}
        pairs = (f"{a}–{b} pairs" for a, b in combinations_with_replacement(symbols, 2))
        found.update(zip(pairs, kernel.pair_terms(new, self.weights, dual), strict=True))
        parts = dict(kernel.parts(new))
        nearest = self.known["formula"].iloc[parts["features"].argmax()]
        for words, names in (IN_WORDS | {f"bonding like that of {nearest}": ("features",)}).items():
            found[words] = sum(self.weights[name] * (parts[name][0] @ dual) for name in names)
        trust = self._domain.departures(row, new)[0].trust
        largest = sorted(found, key=lambda name: -abs(found[name]))
        return {name: float(trust * found[name]) for name in largest if trust * found[name]}

    def write(self, path: str | Path) -> None:
        stored = {field.name: getattr(self, field.name) for field in fields(self)}
        known = self.known.astype(object).where(self.known.notna(), None).to_dict("list")
        text = json.dumps({"format": FORMAT} | stored | {"known": known}, separators=(",", ":"))
        write_atomically(path, text + "\n")

    @classmethod
    def read(cls, path: str | Path) -> Self:
        try:
            stored = json.loads(Path(path).read_bytes())
            if stored.pop("format") > FORMAT:
                raise InputError(f"{path} needs a newer xcorrect.")
            return cls(**stored | {"known": pd.DataFrame(stored["known"])})
        except (AttributeError, KeyError, TypeError, ValueError):
            raise InputError(f"{path} is not a fitted model for solids.") from None

    @cached_property
    def inputs(self) -> list[str]:
        """The columns that it reads."""
        return [name for name in INPUTS if name in self.known]

    @cached_property
    def _kernel(self) -> Kernel:
        return Kernel(describe(self.known), self.lengths)

    @cached_property
    def _domain(self) -> Domain:
        return Domain(self.known, self._kernel.known, self.levels)

    @cached_property
    def _factor(self) -> np.ndarray:
        rows = [self._kernel.total(describe(batch), self.weights) for batch in _batches(self.known)]
        return cholesky(np.vstack(rows) + np.diag(self.known["noise"]), lower=True, overwrite_a=True)

    def _describe(self, rows: pd.DataFrame) -> Description:
        return describe(rows.reindex(columns=self.inputs))

    def _corrected(self, rows: pd.DataFrame) -> tuple[np.ndarray, np.ndarray, list[Departure]]:
        """The correction, the covariance with the known compounds, and the departures."""
        new = self._describe(rows)
        across, found = self._kernel.total(new, self.weights), self._domain.departures(rows, new)
        return across @ self.known["dual"].to_numpy() * [each.trust for each in found], across, found

    def _estimate(self, rows: pd.DataFrame) -> pd.DataFrame:
        applied, across, found = self._corrected(rows)
        new = self._describe(rows)
        prior = Kernel(new, self.lengths, self._kernel.known).total(new, self.weights).diagonal()
        explained = np.square(solve_triangular(self._factor, across.T, lower=True)).sum(axis=0)
        noise = np.take(self.noise_levels, new.is_salt.astype(int))
        margin = self.interval_factor * np.sqrt(np.maximum(prior - explained, 0) + noise)
        # What is withheld of the correction may still be due, and so may an error as large as plain DFT's.
        withheld = np.abs(across @ self.known["dual"].to_numpy() - applied)
        distrust = 1 - np.array([each.trust for each in found])
        margin = np.hypot(margin + withheld, self.raw_margin * np.sqrt(distrust))
        predicted = rows["dHf_dft"] + applied
        columns = {"dHf_pred": predicted, "lower": predicted - margin, "upper": predicted + margin}
        return pd.DataFrame(columns | {"outside": [each.causes for each in found]})


def _batches(rows: pd.DataFrame) -> list[pd.DataFrame]:
    return [rows.iloc[start : start + BATCH] for start in range(0, len(rows), BATCH)]

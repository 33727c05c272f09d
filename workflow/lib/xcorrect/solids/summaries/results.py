"""Reading back what the analysis wrote for one table."""

from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd

from xcorrect.solids.evaluation.dataset import MEV, Dataset, read_dataset
from xcorrect.solids.evaluation.dataset_names import DATASETS
from xcorrect.solids.models.catalogue import MODELS
from xcorrect.tables import read_csv


class Results:
    """The folder of one table. Errors are experiment minus the method, in meV/atom."""

    def __init__(self, table: str | Path, hull_methods: tuple[str, ...] = ()) -> None:
        self.folder = Path(table).parent
        self.name = self.folder.name
        self.functional, self.label, _ = DATASETS[self.name]
        self.hull_methods = hull_methods

    def read(self, stem: str) -> pd.DataFrame:
        return read_csv(self.folder / f"{stem}.csv")

    def note(self, stem: str) -> str:
        return (self.folder / f"{stem}.txt").read_text(encoding="utf-8").strip()

    def method_label(self, method: str) -> str:
        own = {"expt": "experiment", "dft": self.functional, "elemental": f"{self.functional}+"}
        return own[method] if method in own else MODELS[method].label

    @cached_property
    def data(self) -> Dataset:
        return read_dataset(self.folder / "table.csv")

    @cached_property
    def compounds(self) -> pd.DataFrame:
        """The table by compound, with DFT's `error`."""
        return self.data.table.assign(error=self.data.error * MEV).set_index("compound")

    @cached_property
    def held_out(self) -> pd.DataFrame:
        """Every held-out prediction with its `error`, and whether its interval has `covered` the measurement.

        The method `dft` is raw DFT on the same test sets.
        """
        rows = self.read("predictions").rename(columns={"model": "method"})
        raw = rows.drop_duplicates(["protocol", "split", "compound"]).assign(method="dft", lower=np.nan)
        raw["dHf_pred"] = self.compounds["dHf_dft"].reindex(raw["compound"]).to_numpy()
        rows = pd.concat([raw, rows], ignore_index=True)
        measured = self.compounds["dHf_expt"].reindex(rows["compound"]).to_numpy()
        error = (measured - rows["dHf_pred"].to_numpy(dtype=float)) * MEV
        covered = ((rows["lower"] <= measured) & (measured <= rows["upper"])) * 1.0
        return rows.assign(error=error, absolute=np.abs(error), covered=covered.where(rows["lower"].notna()))

    @cached_property
    def errors(self) -> dict[str, pd.DataFrame]:
        """By method, each compound's `error` and `absolute` error, averaged over the random splits that
        hold it out, and the error in the `first` of them. Averaging predictions would flatter a model."""
        raw = self.compounds["error"]
        found = {"dft": pd.DataFrame({"error": raw, "absolute": raw.abs(), "first": raw})}
        for model in MODELS:
            rows = self.held_out[self.held_out["method"].eq(model) & self.held_out["protocol"].eq("random")]
            by_compound = rows.groupby("compound")
            means = by_compound[["error", "absolute"]].mean().assign(first=by_compound["error"].first())
            found[model] = means.reindex(raw.index)
        return found

    def mean_error(self, method: str, group: pd.Series) -> tuple[int, float, float]:
        """The number of compounds, ME and MAE."""
        rows = self.errors[method][group].dropna()
        return len(rows), rows["error"].mean(), rows["absolute"].mean()

    def region(self, subgroup: str) -> pd.Series:
        """True inside a subgroup and False outside it; missing if there is no such subgroup."""
        members = self.read("explanation/members").set_index("compound")
        return members[subgroup].reindex(self.compounds.index).astype("boolean")

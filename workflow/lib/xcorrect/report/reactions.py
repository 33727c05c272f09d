"""The page's part on one set of reactions."""

from functools import cached_property
from pathlib import Path

import pandas as pd

from xcorrect.reactions.routed import FULL
from xcorrect.reactions.table import read_rows
from xcorrect.report.blocks import Section, Table, caption, counted, picture, table

TITLES = {"small": "the embedded set", "gmtkn55": "GMTKN55", "metals": "the transition-metal set"}
# The strictest first. A model's error on its own training reactions is never shown.
PROTOCOLS = {
    "by_subset": "With whole subsets held out",
    "random": "With random reactions held out",
    "external": "Trained on another set",
}
MODELS = {"dft": "Uncorrected", "lr_full": "One linear model", "rf_lr": "RF/LR", "recommended": "Recommended"}
FIGURES = {"comparison": "Errors of each model", "parity": "Prediction against reference"}


class SetReport:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.title = f"Reactions of {TITLES.get(folder.name, folder.name)}"

    def findings(self) -> list[str]:
        """At the levels where DFT does best and worst."""
        if self._errors.empty:
            predicted = counted(self._predictions["reaction"].nunique(), "reaction")
            return [f"The models correct {predicted}. There are too few references to measure an error."]
        maes = self._errors.sort_values("dft")
        return [self._finding(row) for _, row in maes.iloc[sorted({0, len(maes) - 1})].iterrows()]

    def section(self) -> Section:
        pictures = tuple(
            picture(title, caption(f"reactions/{name}"), self.folder / f"figures/{name}.png")
            for name, title in FIGURES.items()
        )
        text = (
            "In kcal/mol. RF/LR is the paper's method, in which a random forest picks one of several linear "
            "models of the energy terms."
        )
        columns = {"level": "Level", "protocol": "Test", "n": "Reactions"} | MODELS
        errors = self._errors.replace({"protocol": PROTOCOLS})
        return Section(self.title, table("Mean absolute errors", text, errors, columns, 1), pictures)

    def reactions(self) -> list[Table]:
        text = (
            "In kcal/mol, corrected by a recommended model that did not see the reaction. From and To bound "
            "a 90% interval."
        )
        columns = {"reaction": "Reaction", "level": "Level", "dft": "DFT", "predicted": "Corrected"}
        columns |= {
            "lower": "From",
            "upper": "To",
            "reference": "Reference",
            "outside": "Outside the training data",
        }
        terms = self._read("terms")[["reaction", "level", "dft", "reference"]]
        corrected = self._predictions.query("model == 'recommended'").drop(columns=["dft", "reference"])
        return table(self.title, text, terms.merge(corrected, "left", ["reaction", "level"]), columns, 2)

    def failures(self) -> list[Table]:
        columns = {"reaction": "Reaction", "level": "Level", "cause": "Cause"}
        return table(self.title, "", self._read("left_out"), columns)

    @cached_property
    def _predictions(self) -> pd.DataFrame:
        return _strictest(self._read("predictions"), ["reaction", "level", "model"])

    @cached_property
    def _errors(self) -> pd.DataFrame:
        """A row a level, with each model's MAE under the strictest protocol of that level."""
        metrics = self._read("metrics")
        metrics = metrics[metrics["superset"] == FULL]
        levels = _strictest(metrics, ["level"])[["level", "protocol", "n"]]
        maes = metrics.pivot(index=["level", "protocol"], columns="model", values="mae")
        return levels.merge(maes.reset_index()).reindex(columns=[*levels, *MODELS])

    def _read(self, name: str) -> pd.DataFrame:
        rows = read_rows(self.folder / f"{name}.csv")
        return rows.assign(level=rows["functional"].astype("str") + "/" + rows["basis"].astype("str"))

    @staticmethod
    def _finding(row: pd.Series) -> str:
        names = {"recommended": "the recommended model", "rf_lr": "the paper's RF/LR"}
        errors = [f"{name} errs by {row[model]:.1f}" for model, name in names.items() if pd.notna(row[model])]
        return (
            f"{row['level']} misses the energy of {counted(row['n'], 'reaction')} by {row['dft']:.1f} "
            f"kcal/mol on average. {PROTOCOLS[row['protocol']]}, {' and '.join(errors)}."
        )


def _strictest(rows: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    ordered = pd.concat([rows[rows["protocol"] == protocol] for protocol in PROTOCOLS])
    return ordered.drop_duplicates(keys).sort_index()

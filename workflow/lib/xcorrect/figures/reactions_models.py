"""Figures of what the reaction models have learned."""

import numpy as np
import pandas as pd

from xcorrect.figures.reactions_errors import NOTHING, PROTOCOLS, Drawn, with_level
from xcorrect.figures.style import BLUE, COLOURS, GREY, MARKERS, ORANGE, notice, panels
from xcorrect.reactions.importance import SCORES
from xcorrect.reactions.levels import BASES, TERMS

NO_FOREST = "There is no forest: that needs two supersets, and 14 reactions in one."
HELD_OUT = ("random", "by_subset")


def weights(coefficients: pd.DataFrame) -> Drawn:
    rows = coefficients[coefficients["protocol"] == "in_sample"]
    if rows.empty:
        return notice(NOTHING), rows
    rows = rows.assign(
        departure=(rows[list(TERMS[:-1])] - 1).abs().mean(axis=1), offset=rows["intercept"].abs()
    )
    bases = [basis for basis in BASES if basis in set(rows["basis"])]
    figure, axes = panels(2, rows["functional"].nunique(), (3.0, 2.4), sharex=True, sharey="row")
    models = list(rows["linear_model"].unique())
    for column, (functional, part) in zip(axes.T, rows.groupby("functional", sort=False), strict=True):
        for axis, measure in zip(column, ("departure", "offset"), strict=True):
            values = part.pivot(index="basis", columns="linear_model", values=measure).reindex(
                bases, columns=models
            )
            for n, model in enumerate(models):
                axis.plot(
                    bases, values[model], marker=MARKERS[n % 8], ms=4, color=COLOURS[n % 8], label=model
                )
        column[0].set_title(functional)
    axes[0, 0].set_ylabel("Mean |weight − 1|")
    axes[1, 0].set_ylabel("|Intercept| (kcal/mol)")
    figure.legend(axes[0, 0].lines, models, loc="outside upper center", ncols=2 * axes.shape[1])
    return figure, rows[["functional", "basis", "linear_model", *TERMS[:-1], "intercept"]]


def train_and_test(coefficients: pd.DataFrame) -> Drawn:
    rows = with_level(coefficients[coefficients["protocol"].isin(HELD_OUT)].dropna(subset="test_mape"))
    if rows.empty:
        return notice(NOTHING), rows
    keys = ["protocol", "linear_model", "level"]
    means = rows.groupby(keys, sort=False)[["train_mape", "test_mape"]].mean().reset_index()
    figure, axes = panels(1, means["protocol"].nunique(), sharex=True, sharey=True)
    models = list(means["linear_model"].unique())
    for axis, (protocol, part) in zip(axes[0], means.groupby("protocol", sort=False), strict=True):
        for n, model in enumerate(models):
            points = part[part["linear_model"] == model]
            axis.plot(points["train_mape"], points["test_mape"], MARKERS[n % 8], ms=4, color=COLOURS[n % 8])
        axis.axline((0, 0), slope=1, color="black", lw=0.6)
        axis.set(title=PROTOCOLS[protocol].capitalize(), xlabel="Training MAPE (%)", ylabel="Test MAPE (%)")
    figure.legend(axes[0, 0].lines[: len(models)], models, loc="outside right upper")
    return figure, means


def accuracy(classifier: pd.DataFrame) -> Drawn:
    rows = with_level(classifier[classifier["protocol"].isin(HELD_OUT)])
    if rows.empty:
        return notice(NO_FOREST), rows
    right = rows.assign(right=100 * rows["test_accuracy"] * rows["n_test"]).groupby(["level", "protocol"])
    values = (right["right"].sum() / right["n_test"].sum()).unstack().reindex(rows["level"].unique())
    values["training"] = 100 * rows.groupby("level")["train_accuracy"].mean()
    figure, axes = panels(size=(4.6, 1.2 + 0.22 * len(values)))
    for n, (column, colour) in enumerate(zip(("training", *HELD_OUT), (GREY, ORANGE, BLUE), strict=True)):
        if column in values:
            label = PROTOCOLS.get(column, column)
            axes[0, 0].plot(values[column], values.index, MARKERS[n], color=colour, label=label)
    axes[0, 0].set(xlim=(0, 103), ylim=(len(values) - 0.5, -0.5), xlabel="Supersets named correctly (%)")
    figure.legend(loc="outside upper center", ncols=3)
    return figure, values.reset_index()


def importance(table: pd.DataFrame) -> Drawn:
    """Bars are means over the levels, and dots the levels."""
    if table.empty:
        return notice(NO_FOREST), table
    figure, axes = panels(1, len(SCORES), (2.3, 2.7), sharex=True, sharey=True)
    for axis, score in zip(axes[0], SCORES, strict=True):
        for part, shift, colour in (("train", -0.2, ORANGE), ("test", 0.2, BLUE)):
            rows = with_level(table[(table["score"] == score) & (table["part"] == part)])
            values = rows.pivot(index="term", columns="level", values="importance").reindex(TERMS)
            positions = np.arange(len(TERMS)) + shift
            axis.barh(positions, values.mean(axis=1), 0.4, color=colour, label=part)
            axis.plot(values, positions, ".", color="black", ms=1.5)
        axis.set_yticks(range(len(TERMS)), [term.replace("_", " ") for term in TERMS])
        axis.set(xlabel=f"Fall in {score.replace('f1', 'F1')}", ylim=(len(TERMS) - 0.5, -0.5))
    figure.legend(*axes[0, 0].get_legend_handles_labels(), loc="outside upper center", ncols=2)
    return figure, table

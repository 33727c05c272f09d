"""Figures 4, 5 and S1 to S50: DFT's error against the features."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from xcorrect.figures.solids.columns import (
    DOTS,
    Drawn,
    NothingToDrawError,
    compound_errors,
    error_label,
    feature_label,
    say,
    scatter_by_size,
    side_by_side,
    zero_line,
)
from xcorrect.figures.style import BLUE, GREY, ORANGE
from xcorrect.solids.feature_names import DESCRIPTIONS
from xcorrect.solids.summaries.classes import SIZES
from xcorrect.solids.summaries.results import Results


def error_against_feature(all_results: Sequence[Results], feature: str) -> Drawn:
    def draw(results: Results, axes: Axes) -> pd.DataFrame:
        table = _with_feature(results, feature, "dft")
        scatter_by_size(axes, table, feature, "error_dft")
        axes.set(xlabel=feature_label(feature), ylabel=error_label(results, "dft"))
        return table

    return side_by_side(all_results, draw)


def dependence(all_results: Sequence[Results], feature: str) -> Drawn:
    def draw(results: Results, axes: Axes) -> pd.DataFrame:
        curves = _explained(results, "dependence")
        curve = curves[curves["feature"] == feature]
        if curve.empty:
            raise NothingToDrawError(f"The feature {feature} is constant or empty.")
        axes.fill_between(curve["value"], curve["low"], curve["high"], color=BLUE, alpha=0.2, linewidth=0)
        axes.plot(curve["value"], curve["effect"], color=BLUE)
        rug = results.compounds[feature].dropna()
        axes.vlines(rug, 0, 0.03, "black", transform=axes.get_xaxis_transform(), alpha=0.3, linewidth=0.5)
        zero_line(axes)
        if feature == "ionicity":
            _mark_threshold(results, axes)
        axes.set(xlabel=feature_label(feature), ylabel="Effect on ln |error|")
        return curve

    return side_by_side(all_results, draw)


def impact(all_results: Sequence[Results]) -> Drawn:
    def draw(results: Results, axes: Axes) -> pd.DataFrame:
        ranking = _explained(results, "impact")
        axes.barh([DESCRIPTIONS[feature].label for feature in ranking["feature"]], ranking["impact"])
        axes.set(xlabel="Spread of the effect on ln |error|", ylim=(len(ranking) - 0.4, -0.6))
        return ranking

    return side_by_side(all_results, draw, size=(4.0, 4.4), sharey=False)


def reliable_region(all_results: Sequence[Results], model: str) -> Drawn:
    def draw(results: Results, top: Axes, middle: Axes, bottom: Axes) -> pd.DataFrame:
        table = _with_feature(results, "ionicity", "dft", model)
        for axes, method in ((top, "dft"), (middle, model)):
            scatter_by_size(axes, table, "ionicity", f"error_{method}")
            _mark_threshold(results, axes)
            axes.set(xlabel=feature_label("ionicity"), ylabel=error_label(results, method))
        table["reliable"] = results.region("found").array
        if table["reliable"].isna().all():
            say(bottom, results.note("explanation/subgroups"))
        else:
            _strips(bottom, table)
            selector = results.read("explanation/subgroups")["selector"].iloc[0]
            conditions = (condition.split(" ", 1) for condition in selector.split(" and "))
            worded = (f"{feature_label(feature)} {bound.replace('<=', '≤')}" for feature, bound in conditions)
            bottom.set(xlabel="Reliable: " + "\nand ".join(worded))
            bottom.set(ylabel=error_label(results, "dft"))
        return table

    return side_by_side(all_results, draw, rows=3, sharey=True)


def _strips(axes: Axes, table: pd.DataFrame) -> None:
    order = [size for size in SIZES.values() if (table["size"] == size).any()]
    x = table["size"].map(order.index) + np.random.default_rng(0).uniform(-0.15, 0.15, len(table))
    for inside, colour, shift, label in ((True, BLUE, -0.2, "reliable"), (False, GREY, 0.2, "unreliable")):
        rows = table["reliable"] == inside
        axes.scatter(x[rows] + shift, table["error_dft"][rows], color=colour, label=label, **DOTS)
    axes.set_xticks(range(len(order)), order)
    zero_line(axes)
    axes.legend(handletextpad=0.1, markerscale=1.5)


def _with_feature(results: Results, feature: str, *methods: str) -> pd.DataFrame:
    if results.compounds[feature].isna().all():
        raise NothingToDrawError(f"The feature {feature} is empty.")
    return compound_errors(results, *methods).assign(**{feature: results.compounds[feature].to_numpy()})


def _explained(results: Results, name: str) -> pd.DataFrame:
    table = results.read(f"explanation/{name}")
    if table.empty:
        raise NothingToDrawError(results.note("explanation/dependence"))
    return table


def _mark_threshold(results: Results, axes: Axes) -> None:
    for step in results.read("explanation/threshold").itertuples():
        axes.axvspan(step.low, step.high, color=ORANGE, alpha=0.15, linewidth=0, zorder=0)
        label = f"step at {step.threshold:.2f} (p = {step.p_value:.3f})"
        axes.axvline(step.threshold, color=ORANGE, linestyle="--", label=label)
        axes.legend(handletextpad=0.3, markerscale=1.5, fontsize=7)

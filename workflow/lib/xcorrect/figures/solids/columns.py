"""Drawing data sets side by side."""

import textwrap
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from xcorrect.figures.style import BLACK, BLUE, GREEN, MARKERS, ORANGE, panels
from xcorrect.solids.feature_names import DESCRIPTIONS
from xcorrect.solids.summaries.classes import SIZES, size_class
from xcorrect.solids.summaries.results import Results

Drawn = tuple[Figure, pd.DataFrame]
DOTS: dict[str, Any] = {"s": 9, "linewidths": 0, "alpha": 0.75}


class NothingToDrawError(Exception):
    """Its message takes the place of a data set's panels."""


def side_by_side(
    all_results: Sequence[Results],
    draw: Callable[..., pd.DataFrame],
    rows: int = 1,
    size: tuple[float, float] = (3.6, 2.9),
    sharey: bool | str = "row",
    in_rows: bool = False,
) -> Drawn:
    """`draw(results, *axes)` fills one data set's column, and returns the numbers that it shows.

    `in_rows` turns the columns into rows.
    """
    shape = (len(all_results), rows) if in_rows else (rows, len(all_results))
    figure, axes = panels(*shape, size, sharey=sharey)
    numbers = []
    for results, column in zip(all_results, axes if in_rows else axes.T, strict=True):
        column[0].set_title(results.label)
        for panel in column:
            panel.tick_params(labelleft=True)
        try:
            if results.compounds.empty:
                raise NothingToDrawError("The table has no compound with an experimental value.")
            shown = draw(results, *column).reset_index(drop=True)
            shown.insert(0, "dataset", results.name)
            numbers.append(shown)
        except NothingToDrawError as reason:
            for panel in column:
                panel.set_axis_off()
            say(column[0], str(reason), width=int(12 * size[0]))
    return figure, pd.concat(numbers) if numbers else pd.DataFrame(columns=["dataset"])


def say(axes: Axes, message: str, width: int = 45) -> None:
    axes.text(
        0.5,
        0.5,
        textwrap.fill(message, width, break_on_hyphens=False),
        ha="center",
        va="center",
        transform=axes.transAxes,
    )


def compound_errors(results: Results, *methods: str) -> pd.DataFrame:
    """Each compound with `error_<method>`, from the first random split that holds it out."""
    table = results.compounds[["formula", "dHf_expt"]].assign(size=size_class(results.compounds))
    for method in methods:
        table[f"error_{method}"] = results.errors[method]["first"]
        if table[f"error_{method}"].isna().all():
            raise NothingToDrawError(results.note(f"models/{method}"))
    return table.reset_index()


def scatter_by_size(axes: Axes, table: pd.DataFrame, x: str, y: str) -> None:
    for size, colour, marker in zip(SIZES.values(), (BLUE, ORANGE, BLACK, GREEN), MARKERS, strict=False):
        if len(part := table[table["size"] == size]):
            axes.scatter(part[x], part[y], color=colour, marker=marker, label=size, **DOTS)
    zero_line(axes)
    axes.legend(handletextpad=0.1, markerscale=1.5)


def zero_line(axes: Axes) -> None:
    axes.axhline(0, color="black", linewidth=0.5)


def diagonal(axes: Axes) -> None:
    middle = float(np.mean(axes.get_xlim()))
    axes.axline((middle, middle), slope=1, color="black", linewidth=0.5)


def feature_label(feature: str) -> str:
    label, unit = DESCRIPTIONS[feature]
    return f"{label} ({unit})" if unit else label


def error_label(results: Results, method: str) -> str:
    return f"Error of {results.method_label(method)} (meV/atom)"

"""Figures 1 to 3: how far DFT, elemental corrections and a model are from experiment."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes

from xcorrect.figures.solids.columns import (
    DOTS,
    Drawn,
    compound_errors,
    diagonal,
    error_label,
    side_by_side,
    zero_line,
)
from xcorrect.figures.style import BLUE, GREY, ORANGE
from xcorrect.solids.evaluation.dataset import MEV
from xcorrect.solids.summaries.classes import SIZES
from xcorrect.solids.summaries.results import Results

EXPERIMENT = "Experimental ΔHf (eV/atom)"


def parity(all_results: Sequence[Results], model: str) -> Drawn:
    def draw(results: Results, top: Axes, bottom: Axes) -> pd.DataFrame:
        table = compound_errors(results, "dft", model).dropna()
        bins = np.histogram_bin_edges(table[["error_dft", f"error_{model}"]], "rice").tolist()
        for method, colour, name in (("dft", GREY, "{}"), (model, BLUE, "{}, held out")):
            error = table[f"error_{method}"]
            table[f"dHf_{method}"] = table["dHf_expt"] - error / MEV
            label = f"{name.format(results.method_label(method))}\nMAE {error.abs().mean():.0f} meV/atom"
            top.scatter(table["dHf_expt"], table[f"dHf_{method}"], color=colour, label=label, **DOTS)
            bottom.hist(error, bins, color=colour, alpha=0.65)
        diagonal(top)
        top.set(xlabel=EXPERIMENT, ylabel="Calculated ΔHf (eV/atom)")
        top.legend(loc="upper left", handletextpad=0.1, borderaxespad=0, markerscale=1.5, fontsize=7)
        bottom.axvline(0, color="black", linewidth=0.5)
        bottom.set(xlabel="Experiment − calculated (meV/atom)", ylabel="Compounds")
        return table

    return side_by_side(all_results, draw, rows=2, sharey=False)


def error_against_error(all_results: Sequence[Results], model: str) -> Drawn:
    def draw(results: Results, *column: Axes) -> pd.DataFrame:
        table = compound_errors(results, "dft", "elemental", model).dropna()
        for axes, method in zip(column, ("dft", "elemental"), strict=True):
            dots = axes.scatter(
                table[f"error_{method}"], table[f"error_{model}"], c=table["dHf_expt"], **DOTS
            )
            diagonal(axes)
            zero_line(axes)
            axes.set(xlabel=error_label(results, method), ylabel=error_label(results, model))
            axes.figure.colorbar(dots, ax=axes, label=EXPERIMENT)
        return table

    return side_by_side(all_results, draw, rows=2, size=(4.0, 2.9), sharey=True)


def violins(all_results: Sequence[Results]) -> Drawn:
    def draw(results: Results, axes: Axes) -> pd.DataFrame:
        table = compound_errors(results, "dft", "elemental").dropna()
        parts = [
            table.assign(method=results.method_label(method), absolute=table[f"error_{method}"].abs())
            for method in ("dft", "elemental")
        ]
        counts = table["size"].value_counts()
        order = [size for size in SIZES.values() if size in counts]
        sns.violinplot(
            pd.concat(parts, ignore_index=True),
            **{"x": "size", "y": "absolute", "hue": "method", "order": order, "palette": [ORANGE, BLUE]},
            **{"cut": 0, "density_norm": "width", "linewidth": 0.6, "saturation": 1, "ax": axes},
        )
        axes.set_xticks(range(len(order)), [f"{size}\nn = {counts[size]}" for size in order])
        axes.set(xlabel="", ylabel="Absolute error (meV/atom)")
        axes.legend(title=None)
        return table

    return side_by_side(all_results, draw)

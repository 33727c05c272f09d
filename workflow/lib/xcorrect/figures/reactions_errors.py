"""Figures of how well the reaction models do."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from xcorrect.figures.style import BLUE, GREEN, GREY, ORANGE, notice, panels
from xcorrect.reactions.levels import MODEL_NAMES
from xcorrect.reactions.metrics import errors
from xcorrect.reactions.routed import FULL

Drawn = tuple[Figure, pd.DataFrame]
SHOWN = {"dft": GREY, "lr_full": ORANGE, "rf_lr": BLUE, "recommended": GREEN}
PROTOCOLS = {
    "in_sample": "in sample",
    "random": "random folds",
    "by_subset": "held out by subset",
    "external": "out of distribution",
}
NOTHING = "There are too few reactions with references for this figure."


def with_level(table: pd.DataFrame) -> pd.DataFrame:
    return table.assign(level=table["functional"] + "/" + table["basis"])


def mape_maps(metrics: pd.DataFrame) -> Drawn:
    """The column FULL shows LR(FULL), and each other column its superset's own model."""
    rows = with_level(metrics[metrics["protocol"].isin(["in_sample", "by_subset"])])
    if rows.empty:
        return notice(NOTHING), rows
    levels, supersets, protocols = (rows[key].unique() for key in ("level", "superset", "protocol"))
    size = (1.3 + 0.45 * max(len(supersets), 4), 1.1 + 0.24 * len(levels))
    figure, axes = panels(len(protocols), 3, size, sharey=True)
    own = np.where(rows["superset"] == FULL, "lr_full", "lr_superset")
    rows = rows[(rows["model"] == own) | (rows["model"] == "dft")]
    for line, protocol in zip(axes, protocols, strict=True):
        part = rows[rows["protocol"] == protocol]
        raw, fitted = (
            side.pivot(index="level", columns="superset", values="mape").reindex(levels, columns=supersets)
            for side in (part[part["model"] == "dft"], part[part["model"] != "dft"])
        )
        top, widest = np.nanmax([raw, fitted]), max(np.nanmax(np.abs(fitted - raw)), 1)
        _map(line[0], raw, "DFT: MAPE (%)", "Oranges", 0, top)
        _map(line[1], fitted, f"LR, {PROTOCOLS[protocol]}", "Oranges", 0, top)
        _map(line[2], fitted - raw, "LR − DFT (points)", "RdBu_r", -widest, widest)
    return figure, rows[["level", "protocol", "superset", "model", "mape"]]


def _map(axis: Axes, values: pd.DataFrame, title: str, colours: str, low: float, high: float) -> None:
    axis.imshow(values, cmap=colours, vmin=low, vmax=high, aspect="auto")
    for (row, column), value in np.ndenumerate(values.to_numpy()):
        if np.isfinite(value):
            colour = "white" if abs(value) > 0.6 * high else "black"
            axis.text(column, row, f"{round(value)}", ha="center", va="center", color=colour, size=7)
    axis.set_xticks(range(values.shape[1]), values.columns, rotation=45, ha="right")
    axis.set_yticks(range(len(values)), values.index)
    axis.set_title(title)


def comparison(metrics: pd.DataFrame) -> Drawn:
    rows = with_level(metrics[(metrics["superset"] == FULL) & metrics["model"].isin(SHOWN)])
    if rows.empty:
        return notice(NOTHING), rows
    levels, protocols = rows["level"].unique(), [p for p in PROTOCOLS if p in set(rows["protocol"])]
    models = [model for model in SHOWN if model in set(rows["model"])]
    measures = {"mape": "MAPE (%)", "mae": "MAE (kcal/mol)", "wtmad2": "WTMAD-2 (kcal/mol)"}
    figure, axes = panels(len(protocols), 3, (3.2, 1.0 + 0.3 * len(levels)), sharex="col", sharey=True)
    height = 0.8 / len(models)
    for line, protocol in zip(axes, protocols, strict=True):
        for axis, (measure, label) in zip(line, measures.items(), strict=True):
            values = rows[rows["protocol"] == protocol].pivot(index="level", columns="model", values=measure)
            values = values.reindex(levels, columns=models)
            for n, model in enumerate(models):
                positions = np.arange(len(levels)) - 0.4 + (n + 0.5) * height
                axis.barh(positions, values[model], height, color=SHOWN[model], label=MODEL_NAMES[model])
            axis.set_yticks(range(len(levels)), levels)
            axis.set(xlabel=label, ylim=(len(levels) - 0.5, -0.5))
            axis.tick_params(labelbottom=True)
        is_base = "external" in protocols and protocol != "external"
        line[0].set_title(("training set, " * is_base + PROTOCOLS[protocol]).capitalize())
    figure.legend(*axes[0, 0].get_legend_handles_labels(), loc="outside upper center", ncols=len(models))
    return figure, rows[["level", "protocol", "model", *measures]]


def parity(predictions: pd.DataFrame) -> Drawn:
    """Under the strictest protocol at hand, at the levels where DFT does worst and best."""
    known = with_level(predictions.dropna(subset="reference"))
    if known.empty:
        return notice(NOTHING), known
    protocol = [name for name in PROTOCOLS if name in set(known["protocol"])][-1]
    known = known[known["protocol"] == protocol]
    ranked = (known["dft"] - known["reference"]).abs().groupby(known["level"]).mean()
    levels = list(dict.fromkeys([ranked.idxmax(), ranked.idxmin()]))
    keys = ["level", "reaction", "subset", "reference", "dft"]
    rows = (
        known[known["level"].isin(levels)]
        .pivot(index=keys, columns="model", values="predicted")
        .reset_index()
    )
    figure, axes = panels(len(levels), 2, (4.2, 3.2))
    for (scatter, histogram), level in zip(axes, levels, strict=True):
        part = rows[rows["level"] == level]
        reach = max(float(np.quantile(np.abs(part["dft"] - part["reference"]), 0.95)), 0.1)
        bins = np.linspace(-reach, reach, 42 if len(part) > 200 else 16)
        for model in (model for model in SHOWN if model in part and part[model].notna().all()):
            measured = errors(part[model], part["reference"], part["subset"])
            name, colour = MODEL_NAMES[model], SHOWN[model]
            scatter.plot(part["reference"], part[model], ".", ms=3, color=colour, label=name, rasterized=True)
            label = "{}: MAE {mae:.1f}, RMSD {rmsd:.1f}, σ {sigma:.1f}, MAPE {mape:.0f}".format(
                name, **measured
            )
            residuals = np.clip(part[model] - part["reference"], -reach, reach)
            histogram.hist(residuals, bins, histtype="step", color=colour, label=label)
        scatter.axline((0, 0), slope=1, color="black", lw=0.6)
        scatter.set(xlabel="Reference (kcal/mol)", ylabel="Predicted (kcal/mol)")
        scatter.set_title(f"{level}, {PROTOCOLS[protocol]}")
        scatter.legend(markerscale=3)
        histogram.set(xlabel="Predicted − reference (kcal/mol); end bins hold the tails", ylabel="Reactions")
        histogram.set_ylim(0, histogram.get_ylim()[1] * 1.35)
        histogram.legend(loc="upper left", fontsize=7)
    return figure, rows

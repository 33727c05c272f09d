"""The one style of all figures, and how a figure is written.

Importing this module applies the style, so build figures with `panels`.
"""

from pathlib import Path

import matplotlib as mpl
import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from xcorrect.tables import write_csv

# Okabe and Ito's palette, whose colours stay apart under the common kinds of colour blindness.
BLUE, ORANGE, GREEN, VERMILION = "#0072B2", "#E69F00", "#009E73", "#D55E00"
PURPLE, SKY, YELLOW, BLACK, GREY = "#CC79A7", "#56B4E9", "#F0E442", "#000000", "#999999"
COLOURS = (BLUE, ORANGE, GREEN, VERMILION, PURPLE, SKY, BLACK, YELLOW)
MARKERS = ("o", "s", "^", "D", "v", "P", "X", "*")
COLOUR_MAP = "viridis"

mpl.rcParams.update(
    {
        "axes.prop_cycle": f"cycler(color={COLOURS})",
        "axes.spines.right": False,
        "axes.spines.top": False,
        "axes.titlelocation": "left",
        "axes.titlesize": 9,
        "font.family": "DejaVu Sans",  # ships with matplotlib, so every machine draws the same
        "font.size": 8,
        "image.cmap": COLOUR_MAP,
        "legend.edgecolor": "none",
        "lines.linewidth": 1.2,
        "pdf.fonttype": 42,
        "savefig.dpi": 160,
        "text.parse_math": False,  # a user's label may hold dollar signs
    }
)


def panels(
    rows: int = 1, columns: int = 1, size: tuple[float, float] = (3.4, 2.9), **options: object
) -> tuple[Figure, np.ndarray]:
    """A figure and its axes as a rows x columns array. `size` is one panel's, in inches.

    Mathtext is off: write units in Unicode, and give a logarithmic axis a plain formatter.
    """
    figure = Figure(figsize=(size[0] * columns, size[1] * rows), layout="constrained")
    return figure, figure.subplots(rows, columns, squeeze=False, **options)  # type: ignore[call-overload]


def notice(message: str) -> Figure:
    """Stands in for a figure that the data cannot give, and says why."""
    figure = Figure(figsize=(6, 1.2))
    figure.text(0.5, 0.5, message, ha="center", va="center", wrap=True)
    return figure


def save(figure: Figure, numbers: pd.DataFrame, stem: str | Path) -> None:
    """Write `<stem>.pdf`, `.png` and `.csv`. The same figure always gives the same bytes."""
    Path(stem).parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(f"{stem}.png", metadata={"Software": None})
    figure.set_layout_engine("none")  # the layout is solved, and solving it is half the cost
    figure.savefig(f"{stem}.pdf", metadata={"CreationDate": None, "Creator": None, "Producer": None})
    write_csv(numbers, f"{stem}.csv", float_format="%.6g")

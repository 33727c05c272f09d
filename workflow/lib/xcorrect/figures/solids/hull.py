"""The convex hull of one chemical system by each method."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from pymatgen.core import Composition

from xcorrect.figures.solids.columns import Drawn, NothingToDrawError, say, side_by_side
from xcorrect.figures.style import BLUE, GREY, VERMILION
from xcorrect.solids.stability.hull import Phase, tie_lines
from xcorrect.solids.summaries.results import Results
from xcorrect.tables import parse_formula

TRIANGLE = np.array([[0, 0], [1, 0], [0.5, np.sqrt(3) / 2]])
LABEL_SIZE = np.array([0.14, 0.045])  # as shares of the axes


def hull(all_results: Sequence[Results], system: str) -> Drawn:
    """Enthalpy against composition for two elements, the triangle for three, and bars of ΔHd for more."""
    methods, elements = all_results[0].hull_methods, system.split("-")

    def draw(results: Results, *column: Axes) -> pd.DataFrame:
        if not len(results.data.space(system)):
            raise NothingToDrawError(f"The table has no measured compound within {system}.")
        shown = []
        for method, axes in zip(methods, column, strict=True):
            spaces = results.read(f"stability/{method}.spaces")
            members = spaces[spaces["system"] == system]
            axes.set_title(f"{axes.get_title('left')}\n{results.method_label(method)}".strip())
            if members.empty:
                axes.set_axis_off()
                say(axes, results.note(f"stability/{method}"))
            else:
                (_diagram if len(elements) <= 3 else _bars)(axes, members, elements)
                shown.append(members)
        return pd.concat(shown)

    return side_by_side(all_results, draw, rows=len(methods), size=(4.2, 2.9), sharey=len(elements) == 2)


def _diagram(axes: Axes, members: pd.DataFrame, elements: list[str]) -> None:
    def place(phase: Phase) -> tuple[float, float]:
        shares = [phase.composition[element] for element in elements]
        x, y = (shares[1], phase.enthalpy) if len(elements) == 2 else shares @ TRIANGLE
        return x, y

    phases = [
        Phase(formula, Composition(parse_formula(formula)).fractional_composition, enthalpy)
        for formula, enthalpy in zip(members["formula"], members["dHf"], strict=True)
    ]
    for ends in tie_lines(phases, elements):
        axes.plot(*zip(*map(place, ends), strict=True), color=GREY, linewidth=0.8, zorder=1)
    points = np.array([place(phase) for phase in phases])
    for stable, colour, marker, label in ((True, BLUE, "o", "stable"), (False, VERMILION, "x", "unstable")):
        x, y = points[members["stable"] == stable].T
        axes.scatter(x, y, s=18, color=colour, marker=marker, label=label)
    axes.margins(0.08)
    _label(axes, points, members)
    if len(elements) == 2:
        axes.set(xlabel=f"Share of {elements[1]} in {'-'.join(elements)}", ylabel="ΔHf (eV/atom)")
    else:
        for element, corner in zip(elements, TRIANGLE, strict=True):
            x, y = corner + 0.08 * (corner - TRIANGLE.mean(axis=0))
            axes.text(x, y, element, ha="center", va="center")
        axes.set_aspect("equal", adjustable="datalim")
        axes.set_axis_off()
    axes.legend(handletextpad=0.1, loc="lower left" if len(elements) == 2 else "upper right")


def _label(axes: Axes, points: np.ndarray, members: pd.DataFrame) -> None:
    """Names go right of their points, the most stable first, unless one is in the way."""
    spans = np.ptp([axes.get_xlim(), axes.get_ylim()], axis=1)
    taken = np.empty((0, 2))
    for index in np.argsort(members["dHd"].to_numpy(), kind="stable"):
        if (np.abs(taken - points[index]) > LABEL_SIZE * spans).any(axis=1).all():
            name = members["formula"].iloc[index]
            axes.annotate(name, points[index], (4, -5), textcoords="offset points", fontsize=6)
            taken = np.vstack([taken, points[index]])


def _bars(axes: Axes, members: pd.DataFrame, elements: list[str]) -> None:
    axes.bar(range(len(members)), members["dHd"], color=np.where(members["stable"], BLUE, VERMILION).tolist())
    axes.set_xticks(range(len(members)), members["formula"], rotation=90, fontsize=6)
    axes.set(xlabel=f"Compounds within {'-'.join(elements)}", ylabel="ΔHd (eV/atom)")

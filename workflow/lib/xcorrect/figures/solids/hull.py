"""The convex hull of one chemical system by each method."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from pymatgen.core import Composition

from xcorrect.figures.solids.columns import Drawn, NothingToDrawError, say, side_by_side, zero_line
from xcorrect.figures.style import BLACK, BLUE, COLOURS, GREY, VERMILION
from xcorrect.solids.stability.hull import Phase, tie_lines
from xcorrect.solids.summaries.results import Results
from xcorrect.tables import parse_formula

TRIANGLE = np.array([[0, 0], [1, 0], [0.5, np.sqrt(3) / 2]])
LABEL_SIZE = np.array([0.2, 0.05])  # as shares of the axes
TICK_SPACING = 0.03
METHOD_COLOURS = (BLACK, *COLOURS)  # experiment comes first


def hull(all_results: Sequence[Results], system: str) -> Drawn:
    """For three elements, a triangle a method. Otherwise the methods share a panel: enthalpy against
    composition for two elements, and bars of ΔHd for more."""
    methods, elements = all_results[0].hull_methods, system.split("-")

    def overlaid(results: Results, axes: Axes) -> pd.DataFrame:
        found = {m: members for m, members in _members(results, system).items() if len(members)}
        for place, (method, members) in enumerate(found.items()):
            colour, label = METHOD_COLOURS[methods.index(method)], results.method_label(method)
            if len(elements) == 2:
                # Experiment's larger dots stay in sight under the others.
                x = _diagram(axes, members, elements, colour, label, area=12 if place else 36)[:, 0]
            else:
                x = np.arange(len(members))
                shift = 0.8 * ((place + 0.5) / len(found) - 0.5)
                axes.bar(x + shift, members["dHd"], 0.8 / len(found), color=colour, label=label)
        if len(elements) == 2:
            _name_compositions(axes, [0, 1, *x], [*elements, *members["formula"]])
            axes.set(xlabel=f"Share of {elements[1]}; × is unstable", ylabel="ΔHf (eV/atom)")
        else:
            zero_line(axes)
            axes.set_xticks(x, members["formula"], rotation=90, fontsize=6)
            axes.set(xlabel=f"Compounds within {system}", ylabel="ΔHd (eV/atom)")
        axes.legend(loc="lower right", bbox_to_anchor=(1, 1.06), ncols=3, fontsize=7, handlelength=1.2)
        return pd.concat(found.values())

    def triangles(results: Results, *row: Axes) -> pd.DataFrame:
        found = _members(results, system)
        for (method, members), axes in zip(found.items(), row, strict=True):
            axes.set_title(f"{axes.get_title('left')}\n{results.method_label(method)}")
            axes.set_axis_off()
            if members.empty:
                say(axes, results.note(f"stability/{method}"), width=28)
                continue
            _name_points(axes, _diagram(axes, members, elements, BLUE), members)
            axes.set_aspect("equal")
            for element, corner in zip(elements, TRIANGLE, strict=True):
                x, y = corner + 0.1 * (corner - TRIANGLE.mean(axis=0))
                axes.text(x, y, element, ha="center", va="center")
        row[-1].text(1, 1, "● stable\n× unstable", ha="right", va="top", transform=row[-1].transAxes, size=7)
        return pd.concat(members for members in found.values() if len(members))

    if len(elements) == 3:
        return side_by_side(all_results, triangles, len(methods), (2.0, 2.1), sharey=False, in_rows=True)
    return side_by_side(all_results, overlaid, size=(4.2, 3.2))


def _members(results: Results, system: str) -> dict[str, pd.DataFrame]:
    if not len(results.data.space(system)):
        raise NothingToDrawError(f"The table has no measured compound within {system}.")
    spaces = {method: results.read(f"stability/{method}.spaces") for method in results.hull_methods}
    return {method: rows[rows["system"] == system] for method, rows in spaces.items()}


def _diagram(
    axes: Axes, members: pd.DataFrame, elements: list[str], colour: str, label: str = "", area: float = 12
) -> np.ndarray:
    """Draws the tie lines and the compounds, and gives the compounds' places."""

    def place(phase: Phase) -> tuple[float, float]:
        shares = [phase.composition[element] for element in elements]
        x, y = (shares[1], phase.enthalpy) if len(elements) == 2 else shares @ TRIANGLE
        return x, y

    phases = [
        Phase(formula, Composition(parse_formula(formula)).fractional_composition, enthalpy)
        for formula, enthalpy in zip(members["formula"], members["dHf"], strict=True)
    ]
    line_colour, unstable_colour = (colour, colour) if len(elements) == 2 else (GREY, VERMILION)
    for ends in tie_lines(phases, elements):
        axes.plot(*zip(*map(place, ends), strict=True), color=line_colour, linewidth=0.8, zorder=1)
    points, stable = np.array([place(phase) for phase in phases]), members["stable"].to_numpy(dtype=bool)
    x, y = points.T
    axes.scatter(x[stable], y[stable], s=area, color=colour, label=label)
    axes.scatter(x[~stable], y[~stable], s=2 * area, color=unstable_colour, marker="x")
    axes.margins(0.08)
    return points


def _name_compositions(axes: Axes, shares: list[float], names: list[str]) -> None:
    ticks: dict[float, str] = {}
    for share, name in zip(shares, names, strict=True):
        if all(abs(share - other) > TICK_SPACING for other in ticks):
            ticks[share] = name
    axes.set_xticks(list(ticks), list(ticks.values()), rotation=90, fontsize=7)


def _name_points(axes: Axes, points: np.ndarray, members: pd.DataFrame) -> None:
    """Names go beside their points, the most stable first, and are left out if both sides are taken."""
    size = LABEL_SIZE * np.ptp([axes.get_xlim(), axes.get_ylim()], axis=1)
    taken = np.empty((0, 2))
    for index in np.argsort(members["dHd"].to_numpy(), kind="stable"):
        outwards = 1 if points[index, 0] >= points[:, 0].mean() else -1
        for side in (outwards, -outwards):
            middle = points[index] + [side * size[0] / 2, 0]
            if (np.abs(taken - middle) > size).any(axis=1).all():
                name, align = members["formula"].iloc[index], "left" if side > 0 else "right"
                axes.annotate(
                    name, points[index], (5 * side, -5), textcoords="offset points", size=6, ha=align
                )
                taken = np.vstack([taken, middle])
                break

"""Every compound's decomposition enthalpy by one method."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from xcorrect.solids.evaluation.dataset import Dataset
from xcorrect.solids.evaluation.outcome import Outcome
from xcorrect.solids.evaluation.protocols import shortfall
from xcorrect.solids.stability.hull import Phase, decompose
from xcorrect.solids.stability.left_out import FEWEST_TRAINING_ROWS, left_out_errors

COLUMNS = {
    "decomposition": ["compound", "formula", "method", "dHf", "dHd", "type", "stable", "products"],
    "spaces": ["system", "compound", "formula", "method", "dHf", "dHd", "stable"],
}


def decompositions(
    data: Dataset,
    method: str,
    hyperparameters: pd.DataFrame | None = None,
    seed: int = 0,
    named_systems: Sequence[str] = (),
) -> Outcome:
    """`method` is expt, dft, or a model, which also needs the hyperparameters of its chemical_space folds.

    The `spaces` table holds all members of the named systems, for their hull plots.
    """
    table = data.table
    compounds, formulas, systems = (table[name].to_numpy() for name in ("compound", "formula", "system"))
    spaces = {system: rows for system in {*systems, *named_systems} if len(rows := data.space(system))}
    if hyperparameters is None:
        enthalpies = {system: table[f"dHf_{method}"].to_numpy()[rows] for system, rows in spaces.items()}
    else:
        errors = left_out_errors(data, method, spaces, hyperparameters, seed)
        enthalpies = {
            system: table["dHf_dft"].to_numpy()[spaces[system]] + errors[system] for system in errors
        }

    own, named = [], []
    for system, values in sorted(enthalpies.items()):
        rows = spaces[system]
        phases = [
            Phase(formulas[row], data.compositions[row], value)
            for row, value in zip(rows, values, strict=True)
        ]
        for row, phase in zip(rows, phases, strict=True):
            if systems[row] != system and system not in named_systems:
                continue
            found = decompose(phase, phases)
            start = (compounds[row], formulas[row], method, *np.round([phase.enthalpy, found.enthalpy], 6))
            if systems[row] == system:
                own.append((*start, found.type, found.stable, found.products))
            if system in named_systems:
                named.append((system, *start, found.stable))
    notes = [f"{method}: decomposition enthalpies of {len(own)} of {len(table)} compounds."]
    if len(own) < len(table):
        left = (
            f"Leaving out the others' spaces leaves fewer than {FEWEST_TRAINING_ROWS} compounds to train on."
        )
        notes.append(left if own else shortfall(data))
    return Outcome.of(COLUMNS, notes, decomposition=sorted(own), spaces=named)

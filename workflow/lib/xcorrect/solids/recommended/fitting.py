"""Fitting a correction to a whole table: for its own level, or from the open route's PBE for VASP's."""

from dataclasses import replace

import numpy as np
from sklearn.linear_model import HuberRegressor

from xcorrect.errors import InputError
from xcorrect.solids.evaluation.dataset import Dataset
from xcorrect.solids.evaluation.protocols import FEWEST_FORMULAS, shortfall
from xcorrect.solids.recommended.correction import Correction
from xcorrect.solids.recommended.estimator import RecommendedRegression
from xcorrect.sources.vasp_enthalpies import vasp_enthalpies

LEVEL = "vasp PBE"
PENALTY = 10  # in Huber's loss, it leaves a rare element's offset near zero


def fit_correction(data: Dataset) -> Correction:
    if data.table["reduced"].nunique() < FEWEST_FORMULAS:
        raise InputError(shortfall(data))
    return RecommendedRegression().fit(data.rows, data.error).correction_


def fit_for_vasp(data: Dataset, rows: np.ndarray | slice = slice(None)) -> Correction:
    """The programs' datasets differ by an offset for each element, which is taken out first.

    The offsets come from compounds that both have computed, and no measurement enters them.
    """
    table, fractions = data.rows.iloc[rows], data.fractions.iloc[rows]
    difference = table["reduced"].map(vasp_enthalpies()) - table["dHf_dft"]
    shared = difference.notna()
    offsets = HuberRegressor(alpha=PENALTY, fit_intercept=False, max_iter=1000)
    shift = offsets.fit(fractions[shared], difference[shared]).predict(fractions)
    model = RecommendedRegression(portable=True).fit(
        table.assign(dHf_dft=table["dHf_dft"] + shift), data.error[rows] - shift
    )
    return replace(model.correction_, levels=[LEVEL])

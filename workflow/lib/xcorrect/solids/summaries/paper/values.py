"""Claims that are one number."""

import math

import pandas as pd

from xcorrect.claims import Claim, agrees, judge
from xcorrect.solids.summaries.results import Results

TOLERANCE = 0.2
FOREST = "rfr"


def shown(value: float, digits: int = 0) -> str:
    return "" if math.isnan(value) else f"{value:z.{digits}f}".replace("-", "−")


def value_claim(claim: str, paper: float, here: float, n: int, digits: int = 0) -> Claim:
    holds = agrees(here, paper, TOLERANCE)
    return judge(claim, shown(paper, digits), shown(here, digits), n, holds, f"within {TOLERANCE:.0%}")


def mae_claim(results: Results, method: str, group: pd.Series, about: str, paper: float) -> Claim:
    n, _, mae = results.mean_error(method, group)
    return value_claim(f"MAE of {results.method_label(method)}, {about} (meV/atom)", paper, mae, n)


def share_claim(claim: str, paper: float, members: pd.Series) -> Claim:
    return value_claim(f"{claim} (%)", 100 * paper, 100 * members.astype(float).mean(), len(members))


def ratio(above: float, below: float) -> float:
    return above / below if below else math.nan

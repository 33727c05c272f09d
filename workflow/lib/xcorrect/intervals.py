"""How wide a prediction's interval is."""

import numpy as np

COVERAGE = 0.9


def interval_factor(held_out: np.ndarray, groups: int) -> float:
    """The size that 90% of new errors stay within, from the errors of groups that were left out in turn."""
    # The conformal allowance for a finite sample, whose independent units are the groups.
    share = min(COVERAGE * (1 + 1 / groups), 1)
    return float(np.quantile(np.abs(held_out), share, method="higher"))

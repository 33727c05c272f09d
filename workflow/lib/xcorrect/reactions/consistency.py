"""Finding faulty energies by comparing a reaction across levels. The references play no part."""

import pandas as pd

FEWEST_LEVELS = 6
TIMES_THE_SPREAD = 10
LEAST_SPREAD = 1.0  # kcal/mol


def inconsistencies(table: pd.DataFrame) -> pd.Series:
    """A cause for each row whose energy lies far from the reaction's median over the levels.

    The yardstick is the upper quartile of those distances. A poor basis moves all functionals alike, and
    so widens it, whereas an SCF that found the wrong state at one or two levels does not.
    """
    reactions = table["reaction"]
    energies = table["dft"].astype(float)
    median = energies.groupby(reactions).transform("median")
    distance = (energies - median).abs()
    spread = distance.groupby(reactions).transform("quantile", 0.75, interpolation="higher")
    enough = energies.groupby(reactions).transform("size") >= FEWEST_LEVELS
    faulty = table.index[enough & (distance > TIMES_THE_SPREAD * (LEAST_SPREAD + spread))]
    causes = [
        f"inconsistent across levels: {energies[row]:.1f} kcal/mol against a median of {median[row]:.1f}"
        for row in faulty
    ]
    return pd.Series(causes, index=faulty, dtype=object)

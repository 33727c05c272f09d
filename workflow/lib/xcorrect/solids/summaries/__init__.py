"""The tables of the solids paper, and its claims against the results here."""

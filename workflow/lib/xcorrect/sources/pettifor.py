"""The modified Pettifor scale of Glawe et al. (2016), from the `mendeleev` package."""

import sqlite3
from contextlib import closing
from importlib.metadata import distribution
from pathlib import Path


def pettifor_numbers() -> dict[str, int]:
    # Importing mendeleev costs a second; its database alone costs a millisecond.
    database = Path(str(distribution("mendeleev").locate_file("mendeleev/elements.db")))
    with closing(sqlite3.connect(f"{database.as_uri()}?mode=ro", uri=True)) as connection:
        return dict(connection.execute("select symbol, glawe_number from elements where glawe_number"))

from typing import TYPE_CHECKING

import pandas as pd

from xcorrect.figures import reactions_errors, reactions_models
from xcorrect.figures.style import save
from xcorrect.logs import logged
from xcorrect.reactions.table import read_rows
from xcorrect.tables import write_csv

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

FIGURES = {
    "comparison": (reactions_errors.comparison, "metrics"),
    "parity": (reactions_errors.parity, "predictions"),
    "mape_maps": (reactions_errors.mape_maps, "metrics"),
    "weights": (reactions_models.weights, "coefficients"),
    "train_and_test": (reactions_models.train_and_test, "coefficients"),
    "accuracy": (reactions_models.accuracy, "classifier"),
    "importance": (reactions_models.importance, "importance"),
}

with logged(snakemake.log[0]):
    tables = {name: read_rows(snakemake.input[name]) for _, name in FIGURES.values()}
    if snakemake.input.get("base_metrics"):  # to set beside the errors out of distribution
        base = read_rows(snakemake.input.base_metrics).query("protocol == 'by_subset'")
        levels = tables["metrics"][["functional", "basis"]].drop_duplicates()
        tables["metrics"] = pd.concat([base.merge(levels), tables["metrics"]])
    for file in snakemake.output:
        if file.endswith(".csv"):
            draw, table = FIGURES[file.removesuffix(".csv").rpartition("/")[2]]
            figure, numbers = draw(tables[table])
            save(figure, numbers, file.removesuffix(".csv"))
            write_csv(numbers, file, "%.6g")  # it holds the user's names

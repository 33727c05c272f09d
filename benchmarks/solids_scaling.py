"""How one fit of each model grows, in time and memory, from a tenth of a table to the whole.

python benchmarks/solids_scaling.py results/solids/pbe/table.csv
"""

import sys
import tracemalloc
from functools import partial

from threadpoolctl import threadpool_limits
from timing import timed

from xcorrect.solids.evaluation.dataset import Dataset, read_dataset
from xcorrect.solids.models.catalogue import MODELS


def cost(data: Dataset, model: str, step: int) -> str:
    fit = partial(MODELS[model].build().fit, data.inputs(model)[::step], data.error[::step])
    tracemalloc.start()
    fit()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return f"{len(data.error[::step])} compounds in {timed(fit).cpu:.3f} s and {peak / 2**20:.1f} MB"


if __name__ == "__main__":
    dataset = read_dataset(sys.argv[1])
    with threadpool_limits(1):
        for name in MODELS:
            cost(dataset, name, 10)  # imports and compiles
            print(f"{name}: {cost(dataset, name, 10)}; {cost(dataset, name, 1)}")

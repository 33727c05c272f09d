"""Made-up tables with a known answer."""

from itertools import product

import numpy as np
import pandas as pd

from xcorrect.solids.evaluation.dataset import make_dataset
from xcorrect.solids.feature_names import FEATURES

METALS = ["Li", "Na", "K", "Mg", "Ca", "Sr", "Ba", "Al", "Ti", "Fe", "Ni", "Cu", "Zn", "Mo"]
ANIONS = ["O", "F", "Cl", "S", "N"]


def planted_table(rows, error=None, varying=FEATURES, seed=0):
    """Binaries and ternaries with uniform features. `error(table, random)` gives experiment minus DFT."""
    random = np.random.default_rng(seed)
    binaries = [f"{m}{n}{a}{k}" for m, a in product(METALS, ANIONS) for n, k in product((1, 2), (1, 3, 5))]
    ternaries = [f"{m}{n}{a}3" for m, n, a in product(METALS[:7], METALS[7:], ANIONS)]
    table = pd.DataFrame({name: random.uniform(size=rows) * (name in varying) for name in FEATURES})
    table.insert(0, "compound", [f"c{number:04d}" for number in range(rows)])
    table.insert(1, "formula", random.choice(binaries + ternaries, rows, replace=False))
    table["dHf_dft"] = random.uniform(-3, -0.5, rows)
    shift = error(table, random) if error else -0.4 * table["ionicity"] + random.normal(0, 0.03, rows)
    return table.assign(dHf_expt=table["dHf_dft"] + shift)


def planted(*arguments, **options):
    return make_dataset(planted_table(*arguments, **options))

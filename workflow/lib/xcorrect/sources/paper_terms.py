"""The ORCA terms of GMTKN55 that the paper's authors published, as reaction differences in kcal/mol."""

import pickle
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn

import pandas as pd

from xcorrect.engines.orca_output import terms_from_components
from xcorrect.errors import InputError
from xcorrect.reactions.levels import PAPER_DATA_LEVELS
from xcorrect.reactions.reaction import Reaction
from xcorrect.reactions.table import COLUMNS, labels


class _DataOnly(pickle.Unpickler):
    """A pickle runs code only through the classes and functions that it names, so none is looked up."""

    def find_class(self, module: str, name: str) -> NoReturn:
        raise InputError(f"the pickle asks for {module}.{name}, and only plain data is read")


def load_plain_pickle(path: Path) -> Any:
    with path.open("rb") as file:
        return _DataOnly(file).load()


def paper_terms(folder: Path, reactions: Sequence[Reaction]) -> pd.DataFrame:
    # The two sources spell some species differently, so they are joined on subset and position.
    seen, published = Counter[str](), {}
    for entry in load_plain_pickle(folder / "data" / "allvalues_perset.p")["Full"]:
        subset = entry["setname"]
        seen[subset] += 1
        published[f"{subset}_{seen[subset]}"] = entry
    rows = []
    for level in PAPER_DATA_LEVELS:
        prefix = f"{level.functional}-{level.basis.removeprefix('def2-')}_"
        for reaction in reactions:
            entry = published[reaction.name]
            if abs(entry["label"] - reaction.reference) > 1e-3:
                raise InputError(f"the two sources give {reaction.name} different references")
            value = {key.removeprefix(prefix): v for key, v in entry[f"{prefix}energydiff"].items()}
            terms = terms_from_components(
                nuclear=value["Nuclear_Repulsion"],
                one_electron=value["One_Electron_Energy"],
                two_electron=value["Two_Electron_Energy"],
                kinetic=value["Kinetic_Energy"],
                exchange=value["E(X)"],
                correlation=value["E(C)"],
                dispersion=value["Dispersion_correction"],
            )
            rows.append(labels(reaction, level) | {"dft": value["FINAL_SINGLE_POINT_ENERGY"]} | terms)
    return pd.DataFrame(rows, columns=COLUMNS)

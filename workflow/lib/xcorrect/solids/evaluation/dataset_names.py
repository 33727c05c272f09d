"""The tables that are analysed: one a functional, and those that the `papers` target derives from them."""

from collections.abc import Sequence
from typing import NamedTuple


class DatasetName(NamedTuple):
    functional: str  # of the enthalpies
    label: str
    source: str  # the functional's table that gives the compounds and features


DATASETS = {
    "pbe": DatasetName("PBE", "PBE", "pbe"),
    "scan": DatasetName("SCAN", "SCAN", "scan"),
    "r2scan": DatasetName("r²SCAN", "r²SCAN", "r2scan"),
    "pbe_paper": DatasetName("PBE", "PBE, the paper's compounds", "pbe"),
    "scan_paper": DatasetName("SCAN", "SCAN, the paper's compounds", "scan"),
    "vasp_scan": DatasetName("SCAN", "Bartel's VASP SCAN, our PBE features", "pbe"),
}


def derived_datasets(functionals: Sequence[str]) -> list[str]:
    return [name for name, about in DATASETS.items() if name != about.source and about.source in functionals]

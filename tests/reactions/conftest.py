import numpy as np
import pytest

from xcorrect.paths import RESOURCES
from xcorrect.reactions.levels import STORED_LEVELS, TERMS
from xcorrect.reactions.record import read_records
from xcorrect.reactions.table import tabulate
from xcorrect.sources.ase_reactions import small_set
from xcorrect.sources.gmtkn55 import gmtkn55_set
from xcorrect.sources.paper_terms import paper_terms

GEOMETRIES = {
    "h2": "H 0 0 0\nH 0 0 0.74",
    "h": "H 0 0 0",
    "hf": "F 0 0 0\nH 0 0 0.92",
    "f2": "F 0 0 0\nF 0 0 1.41",
    "f": "F 0 0 0",
}


@pytest.fixture
def folder(tmp_path):
    """xyz files of a few tiny molecules."""
    for name, atoms in GEOMETRIES.items():
        (tmp_path / f"{name}.xyz").write_text(f"{len(atoms.splitlines())}\n\n{atoms}\n")
    (tmp_path / "f-.xyz").write_text("1\ncharge=-1\nF 0 0 0\n")
    (tmp_path / "odd.xyz").write_text("1\ncharge=0 multiplicity=1\nH 0 0 0\n")
    return tmp_path


@pytest.fixture(scope="session")
def small():
    return small_set()


@pytest.fixture(scope="session")
def small_terms(small):
    """At PBE/def2-SVP."""
    level = STORED_LEVELS[1]
    return tabulate(small, read_records(RESOURCES / f"reactions/terms/small/{level.slug}.jsonl"), level)[0]


@pytest.fixture(scope="session")
def small_arrays(small_terms):
    return (
        small_terms[list(TERMS)].to_numpy(),
        small_terms["reference"].to_numpy(),
        np.array(small_terms["superset"]),
    )


@pytest.fixture(scope="session")
def gmtkn55(mirror):
    return gmtkn55_set(mirror / "grimme-lab/GMTKN55")


@pytest.fixture(scope="session")
def orca_terms(mirror, gmtkn55):
    return paper_terms(mirror / "lstorchi/model_reaction_data", gmtkn55.reactions)

import shutil
from pathlib import Path
from typing import NamedTuple

import pytest
from lab.planting import NACL, copy, put, text_of
from pymatgen.core import Structure

from xcorrect.engines import chargemol
from xcorrect.engines.gpaw.protocol import BADER_FOLDER, CHARGEMOL_FOLDER
from xcorrect.solids import open_route
from xcorrect.solids.record import Record


@pytest.fixture(scope="session")
def light_nacl(samples, tmp_path_factory):
    """The best sample, less the 42 MB of projections in its vasprun.xml, which tests would copy and edit."""
    folder = copy(samples / NACL, tmp_path_factory.mktemp("light"))
    xml = text_of(folder, "vasprun.xml")
    for opening, closing in (("<total>", "</partial>"), ("<projected>", "</projected>")):
        xml = xml[: xml.index(opening)] + xml[xml.index(closing) + len(closing) :]
    put(folder, "vasprun.xml", xml)
    return folder


@pytest.fixture(scope="session")
def potcars(tmp_path_factory):
    """The lines of a POTCAR that the driver reads. The real files are licensed."""
    folder = tmp_path_factory.mktemp("potcars")
    for symbol, valence in {"Na_pv": 7, "Cl": 7, "Li_sv": 3, "F": 7}.items():
        header = f"PAW_PBE {symbol}\n   VRHFIN ={symbol.partition('_')[0]}: s\n   LEXCH  = PE\n"
        put(
            folder / symbol, "POTCAR", f"{header}   POMASS = 1.0; ZVAL   =    {valence}.000\nEnd of Dataset\n"
        )
    return folder


class OpenRun(NamedTuple):
    record: Record
    bader: Path  # the folders in which the two programs ran
    chargemol: Path


@pytest.fixture(scope="session")
def open_nacl(samples, open_programs, tmp_path_factory):
    """The open route on the best sample's own cell, with the densities kept."""
    kept = tmp_path_factory.mktemp("gpaw") / "run"
    read = chargemol.read

    def keep_and_read(folder, structure):
        shutil.copytree(folder.parent, kept, symlinks=True)
        return read(folder, structure)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(open_route, "standardised", lambda structure: structure)
        patch.setattr(chargemol, "read", keep_and_read)
        structure = Structure.from_file(samples / NACL / "CONTCAR.gz")
        record = open_route.compound_record(structure, "NaCl", open_route.Method())
    return OpenRun(record, kept / BADER_FOLDER, kept / CHARGEMOL_FOLDER)


@pytest.fixture(scope="session")
def whole_nacl(light_nacl, open_nacl, tmp_path_factory):
    """All four programs' outputs for one compound, which no sample has."""
    folder = copy(light_nacl, tmp_path_factory.mktemp("whole"))
    put(folder / "bader", "ACF.dat", text_of(open_nacl.bader, "ACF.dat"))
    for name in (chargemol.CHARGES, chargemol.BOND_ORDERS, chargemol.REPORT):
        put(folder / "ddec", name, text_of(open_nacl.chargemol, name))
    return folder

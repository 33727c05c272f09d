import pytest
from lab.planting import NACL, copy, put, text_of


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

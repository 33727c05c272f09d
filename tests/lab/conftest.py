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

"""Real outputs, rearranged as labs keep them or damaged as jobs leave them."""

import gzip
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lab.planting import NACL, copy, edit, element_run, put, text_of
from pymatgen.core import Structure

from xcorrect.engines import bader, chargemol, outputs
from xcorrect.engines.lobster import lists
from xcorrect.engines.vasp import vasprun
from xcorrect.errors import CalculationError, InputError, XcorrectError
from xcorrect.solids import folders, layout
from xcorrect.solids.consistency import require_comparable
from xcorrect.solids.folders import read_folder

XML = "vasprun.xml"


@pytest.fixture
def nacl(light_nacl, tmp_path):
    return copy(light_nacl, tmp_path / "NaCl")


def move(folder, pattern, subfolder):
    (folder / subfolder).mkdir(parents=True, exist_ok=True)
    for file in list(folder.glob(pattern)):
        if file.is_file():
            file.rename(folder / subfolder / file.name)


def test_subfolders_gzip_and_bystanders_change_nothing(samples, nacl):
    put(nacl, "ICOHPLIST.LCFO.lobster", "of fragments")
    put(nacl, "ICOBILIST.lobster", text_of(nacl, "ICOBILIST.lobster"))
    (nacl / "ICOBILIST.lobster.gz").write_bytes(gzip.compress((nacl / "ICOBILIST.lobster").read_bytes()))
    move(nacl, "*lobster*", "bonding/run 1")
    move(nacl, "vasprun*", "static")
    copy(samples / "vasp/unconverged", nacl / "relax")
    assert read_folder(nacl, "x") == read_folder(samples / NACL, "x")


def test_windows_line_ends_change_nothing(samples, nacl):
    expected = read_folder(nacl, "x")
    for name in [file.name.removesuffix(".gz") for file in nacl.iterdir()]:
        edit(nacl, name, "\n", "\r\n")
    assert read_folder(nacl, "x") == expected


@pytest.mark.parametrize(
    ("name", "pattern", "replacement", "message"),
    [
        (XML, r'(name="ICHARG">) *2', r"\1 11", "not self-consistent"),
        (XML, r"(?s)(</scstep>.*?</scstep>).*</scstep>", r"\1", "stopped before it converged"),
        (XML, "<atominfo>", "<atominfo><", "vasprun.xml is truncated or damaged"),
        (XML, r"(?s).*", "", "truncated"),
        (XML, r'(name="efermi">) *-0.8', r"\1 -0.3", "DOSCAR.lobster is stale"),
        (XML, "2.84584700", "2.80000000", "ICOHPLIST.* belongs to another structure"),
        (XML, r'(name="divisions">)[^<]*', r"\1 14 14 2 ", "aliased"),
        ("lobsterout", r"(?s)calculating pDOS.*", "", "LOBSTER did not finish"),
        ("lobsterout", "projecting", "You are employing too few bands in your PAW calculation.", "NBANDS"),
        ("ICOHPLIST.lobster", r"(?s)\n  COHP#.*", "\n", "1 spin channel"),
        ("ICOHPLIST.lobster", "-0.28309", "NaN", "has the value NaN"),
        ("ICOOPLIST.lobster", r"\n +50 .*", "", "list different bonds"),
        ("DOSCAR.lobster", "Z= 11", "Z= 19", "DOSCAR.lobster belongs to another structure"),
        ("DOSCAR.lobster", r"(?s)Z= 17.*", "", "DOSCAR.lobster is truncated"),
    ],
)
def test_damage_is_refused_by_name(nacl, name, pattern, replacement, message):
    edit(nacl, name, pattern, replacement)
    with pytest.raises(CalculationError, match=message):
        read_folder(nacl, "x")


@pytest.mark.parametrize(
    ("case", "name"),
    [
        ("lobster/AlN_v5.1_spin", "ICOHPLIST.lobster"),
        ("lobster/NaCl_v3.2_nospin", "ICOOPLIST.lobster"),
        ("projection/BeTe", "ICOHPLIST.lobster"),
        ("projection/BeTe", "DOSCAR.lobster"),
        ("bader/H2O_coarse", bader.CHARGES),
        ("bader/H2O_coarse", XML),
        ("chargemol/NaCl", chargemol.CHARGES),
        ("chargemol/NaCl", chargemol.BOND_ORDERS),
    ],
)
def test_a_file_cut_anywhere_is_refused_or_changes_nothing(samples, tmp_path, case, name):
    folder = copy(samples / case, tmp_path)
    text, whole = text_of(folder, name), read_folder(folder, "x")

    @given(st.integers(0, len(text)) | st.integers(max(0, len(text) - 200), len(text)))
    def check(length):
        put(folder, name, text[:length])
        try:
            record = read_folder(folder, "x")
        except CalculationError:
            return
        assert record == whole

    check()


def test_cut_archive(nacl):
    path = nacl / "ICOHPLIST.lobster.gz"
    path.write_bytes(path.read_bytes()[:-100])
    with pytest.raises(CalculationError, match=r"ICOHPLIST\.lobster\.gz is truncated"):
        read_folder(nacl, "x")


def test_two_versions_of_a_file(samples, nacl):
    (nacl / "ICOHPLIST.lobster").write_text("older")
    with pytest.raises(CalculationError, match="differ, so one is stale"):
        read_folder(nacl, "x")
    (nacl / "ICOHPLIST.lobster").unlink()
    copy(samples / "vasp/SCAN_LiF", nacl / "other")
    with pytest.raises(InputError, match=r"other/vasprun\.xml\.gz are different calculations"):
        read_folder(nacl, "x")


@pytest.mark.parametrize("case", ["chargemol/NaCl", "bader/NaCl_noref_generated", "bader/H2O_coarse"])
def test_another_structures_charges(samples, nacl, case):
    for file in [*(samples / case).glob("DDEC6*"), *(samples / case).glob("ACF.dat")]:
        put(nacl, file.name, file.read_text())
    with pytest.raises(CalculationError, match="belongs to another structure"):
        read_folder(nacl, "x")


def test_bader_with_other_potentials_or_a_misplaced_basin(samples, tmp_path):
    folder = copy(samples / "bader/H2O_coarse", tmp_path)
    water = Structure.from_file(folder / "POSCAR")
    with pytest.raises(CalculationError, match="but the potentials bring 10"):
        bader.read_charges(folder, water, {"H": 1, "O": 8})
    edit(folder, "ACF.dat", "0.438202(.*)287.284690", r"0.000000\1  0.000000")
    edit(folder, "ACF.dat", "0.438197(.*)297.577878", r"0.876399\g<1>584.862568")
    with pytest.raises(CalculationError, match=r"atom 1 \(H\) no electrons"):
        bader.read_charges(folder, water, {"H": 1, "O": 6})


def test_valence_density_alone_is_not_analysed(nacl):
    put(nacl, "CHGCAR", "never opened")
    missing = read_folder(nacl, "x").missing
    assert "no AECCAR0 and AECCAR2" in missing["bader"]
    assert "no AECCAR0 and AECCAR2" in missing["ddec"]


def test_window_follows_the_valence_band_where_the_fermi_level_is_mid_gap(nacl):
    expected = read_folder(nacl, "x").shares
    edit(nacl, XML, "-0.88711756", "1.61288244")
    edit(nacl, "DOSCAR.lobster", "-0.88711756", "1.61288244")
    edit(nacl, "DOSCAR.lobster", r"(?m)^ *(-?\d+\.\d{5}) ", lambda row: f"{float(row[1]) - 2.5:.5f} ")
    assert read_folder(nacl, "x").shares == expected


def test_first_atom_with_one_orbital(tmp_path):
    rows = "1 H1 H2 0.75000 0 0 0 -7.00000\n1 H1_1s H2_1s 0.75000 0 0 0 -7.00000"
    put(tmp_path, "list", f"COHP# atomMU atomNU distance translation ICOHP\n{rows}")
    assert list(lists.read(tmp_path / "list").values.values()) == [-7.0]


@pytest.mark.parametrize("chunk", [7, 100, 4099])
def test_streaming_does_not_depend_on_where_chunks_end(samples, monkeypatch, chunk):
    path = samples / "vasp/PBEU_NiO/vasprun.xml.gz"
    expected = vasprun.read(path)
    monkeypatch.setattr(vasprun, "CHUNK", chunk)
    assert vasprun.read(path) == expected


def test_relaxation_out_of_steps(samples, tmp_path):
    edit(copy(samples / "vasp/PBEU_LiFePO4", tmp_path), XML, r'(name="NSW">) *99', r"\1 11")
    with pytest.raises(CalculationError, match="relaxation did not converge in NSW = 11"):
        read_folder(tmp_path, "x")


def test_limits(nacl, monkeypatch):
    for module, limit, value in (
        (folders, "MAX_ATOMS", 1),
        (layout, "MAX_ENTRIES", 3),
        (outputs, "MAX_TEXT_BYTES", 10**5),
    ):
        with monkeypatch.context() as patch, pytest.raises(InputError, match="the limit of"):
            patch.setattr(module, limit, value)
            read_folder(nacl, "x")
    put(nacl, XML, "")
    with (nacl / XML).open("wb") as file:
        file.truncate(vasprun.MAX_BYTES + 1)
    with pytest.raises(InputError, match="limit of 4 GB"):
        read_folder(nacl, "x")


@pytest.mark.parametrize(
    ("pattern", "replacement", "message"),
    [
        (
            "Na_pv 19Sep2006",
            "Na 08Apr2002",
            "potential of Na is PAW_PBE Na_pv 19Sep2006 in NaCl but PAW_PBE Na 08",
        ),
        (
            "<incar>",
            '<incar><i type="string" name="METAGGA">SCAN</i>',
            "functional is PBE in NaCl but SCAN in Na",
        ),
        ("<incar>", '<incar><i type="string" name="GGA">PS</i>', "but PBEsol in Na"),
        ("<incar>", '<incar><i type="int" name="IVDW">12</i>', "but PBE + dispersion (IVDW 12)"),
        ('"LHFCALC"> F', '"LHFCALC"> T', "but PBE + exact exchange"),
        (
            '"LDAU"> F  </i>',
            '"LDAU">T</i><v type="int" name="LDAUL">1</v><v name="LDAUU">4</v><v name="LDAUJ">1</v>',
            "+U on Na is 0 eV in NaCl but 3 eV in Na",
        ),
    ],
)
def test_no_silent_mixing(samples, nacl, tmp_path, pattern, replacement, message):
    sodium = element_run(samples, tmp_path / "Na", "Na", "Na_pv 19Sep2006", 7, -1.3)
    salt = read_folder(nacl, "NaCl")
    require_comparable([salt, read_folder(sodium, "Na")])
    edit(sodium, XML, pattern, replacement)
    with pytest.raises(InputError, match=re.escape(message)):
        require_comparable([salt, read_folder(sodium, "Na")])


def test_mixed_engines(nacl):
    salt = read_folder(nacl, "a")
    settings = salt.settings.model_copy(update={"engine": "gpaw", "potentials": {"Na": "other"}})
    with pytest.raises(XcorrectError, match=r"the engine is vasp in a but gpaw in b$"):
        require_comparable([salt, salt.model_copy(update={"id": "b", "settings": settings})])

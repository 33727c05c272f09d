"""NaCl from VASP and LOBSTER, with real bader and Chargemol runs on GPAW's densities of the same cell."""

import gzip
import math
import re

import pytest
from lab.planting import copy, edit, put, text_of
from pymatgen.core import Structure

from xcorrect.engines import chargemol
from xcorrect.errors import CalculationError
from xcorrect.solids.features import features
from xcorrect.solids.folders import read_folder
from xcorrect.solids.layout import fingerprint

approx = pytest.approx


@pytest.fixture
def with_densities(light_nacl, open_nacl, tmp_path):
    folder = copy(light_nacl, tmp_path / "NaCl")
    for name in chargemol.DENSITIES:
        put(folder, name, text_of(open_nacl.chargemol, name))
    return folder


def test_all_25_features(whole_nacl):
    record = read_folder(whole_nacl, "NaCl")
    assert record.missing == {}
    assert sum(map(math.isfinite, features(record).values())) == 25
    assert record.bader.net[0] > 0.8 and record.ddec.net[0] > 0.8  # the cation is positive in both


def test_field_by_field_against_the_open_route(samples, whole_nacl, open_nacl):
    """docs/own-calculations.md states these tolerances."""
    ours, theirs = open_nacl.record, read_folder(whole_nacl, "NaCl")
    assert (ours.elements, ours.geometry) == (theirs.elements, theirs.geometry)
    assert ours.gap == approx(theirs.gap, abs=0.1)
    assert dict(ours.shares) == approx(dict(theirs.shares), abs=0.03)
    assert ours.bonds.keys() == theirs.bonds.keys()
    for pair, shells in theirs.bonds.items():
        for mine, shell in zip(ours.bonds[pair], shells, strict=True):
            assert mine[:2] == shell[:2]
            assert mine.icohp == approx(shell.icohp, rel=0.1, abs=0.03)
            assert mine.icoop == approx(shell.icoop, abs=0.01)
            assert mine.icobi == approx(shell.icobi, abs=0.01)
    assert ours.bader.net == approx(theirs.bader.net, abs=1e-3)  # the same ACF.dat
    # From VASP's densities, of a cell that is 0.6% shorter.
    ddec = read_folder(samples / "chargemol/NaCl", "NaCl").ddec
    assert ours.ddec.net == approx(ddec.net, abs=0.02)
    assert ours.ddec.bond_orders == approx(ddec.bond_orders, rel=0.1)
    assert ours.ddec.dipoles == approx(ddec.dipoles, abs=1e-3)


def test_densities_are_analysed_on_a_copy(with_densities, open_nacl):
    """With the header of VASP 6.5 and a POTCAR of the 64 series, either of which stops Chargemol."""
    put(
        with_densities,
        "POTCAR",
        "PAW_PBE Na_pv\n7.0\nparameters from PSCTR are:\n SHA256 = 0\n COPYR = (c)\n",
    )
    for name in chargemol.DENSITIES:
        edit(with_densities, name, r"Direct\n.*\n.*\n", lambda rows: re.sub(r"(\d\.\d{6})", r" \1", rows[0]))
        edit(with_densities, name, r"\n *Na +Cl *\n", "\n  Na_pv/6a2f546d  Cl/1b5f2a\n")
    plain = with_densities / "AECCAR2"
    plain.with_suffix(".gz").write_bytes(gzip.compress(plain.read_bytes(), 1))
    plain.unlink()
    before = fingerprint(with_densities)
    record = read_folder(with_densities, "NaCl")
    assert fingerprint(with_densities) == before
    assert record.ddec.net == approx(open_nacl.record.ddec.net, abs=1e-3)
    assert record.ddec.bond_orders == approx(open_nacl.record.ddec.bond_orders, abs=1e-3)
    assert record.bader.net == approx(open_nacl.record.bader.net, abs=0.03)


@pytest.mark.parametrize(
    ("name", "pattern", "replacement", "message"),
    [
        ("AECCAR0", r"(?s)(.{5000}).*", r"\1", "AECCAR0 is truncated"),
        ("AECCAR0", r"\S+\s*\Z", "NaN\n", "AECCAR0 is truncated or damaged"),
        ("AECCAR2", "  0.500000", "  0.450000", "AECCAR2 belongs to another structure"),
        ("CHGCAR", r"(\n\s*\n *)\d+", r"\g<1>8", "different grids"),
    ],
)
def test_damaged_densities(with_densities, name, pattern, replacement, message):
    edit(with_densities, name, pattern, replacement, count=1)
    with pytest.raises(CalculationError, match=message):
        read_folder(with_densities, "NaCl")


def test_chargemol_fails_with_status_zero(with_densities):
    salt = Structure.from_file(with_densities / "CONTCAR.gz")
    edit(with_densities, "CHGCAR", "  0.500000", "  0.450000", count=1)
    with pytest.raises(CalculationError, match=r"Chargemol did not finish: .*same"):
        chargemol.run(with_densities, {"Na": 7, "Cl": 7})
    with pytest.raises(CalculationError, match="did not finish"):
        chargemol.read(with_densities, salt)
    (with_densities / "AECCAR0").unlink()
    with pytest.raises(CalculationError, match="needs AECCAR0"):
        chargemol.run(with_densities, {"Na": 7, "Cl": 7})

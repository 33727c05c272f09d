"""Every real output of VASP, LOBSTER, bader and Chargemol gives the right values or the right refusal."""

import math
import warnings

import pytest
from lab.planting import NACL
from pymatgen.core import Structure
from pymatgen.io.lobster import Icohplist
from pymatgen.io.vasp import Vasprun

from xcorrect.engines import bader, chargemol, outputs
from xcorrect.engines.lobster import lists
from xcorrect.errors import CalculationError, XcorrectError
from xcorrect.solids.features import features
from xcorrect.solids.folders import read_folder

REFUSED = {
    "bader/NaCl_noref_generated": r"atom 1 \(Na\) no electrons",
    "chargemol/O3_nonperiodic": "no structure",
    "chargemol/cp2k_charges_only": "no structure",
    "combined/Si": "lobsterout or ICOBILIST.* is stale",
    "lobster/BaTiO3_v4.1_nospin": "aliased: Ti-O at 3.30 Å",
    "lobster/BaTiO3_v5.1_nospin": "aliased: the k-grid repeats after 5.0 Å",
    "lobster/partial_HfV2_v2.0": "no structure",
    "lobster/partial_failed_v3.2": "LOBSTER failed: The input file CONTCAR",
    "projection/C": "stale: it has 1 spin",  # its lobsterout is of a run with two
    "vasp/truncated_nomad": "truncated",
    "vasp/truncated_small": "truncated",
    "vasp/unconverged": "did not converge in NELM = 100",
}
PARTIAL = {
    "lobster/AlN_v5.1_spin": {
        "icohp": "lack 42 bonds of 4.40",
        "shares": "10.00 eV apart",
        "gap": "no vasprun",
    },
    "lobster/Fe_v4.0_magnetic": {"icohp": "spilling is 8.5%", "shares": "spilling"},
    "lobster/NaCl_v3.2_nospin": {"icohp": "4.89 Å", "icobi": "no ICOBILIST", "shares": "short of ±3 eV"},
    "lobster/NaCl_v5.1_nospin": {"icobi": "4.03 to 4.93 Å", "shares": "0.89 eV apart", "bader": "no ACF.dat"},
}
# Functional, +U and gap. NiO and Fe have a band that crosses the Fermi level.
VASP = {
    "vasp/PBEU_NiO": ("PBE", {"Ni": 6.2}, 0.0),
    "vasp/PBE_Si_static": ("PBE", {}, 1.274),
    "vasp/SCAN_LiF": ("SCAN", {}, 9.7735),
    "vasp/r2SCAN_LiF": ("r2SCAN", {}, 9.8823),
    "vasp/r2SCAN_LiH_relax": ("r2SCAN", {}, 3.5757),
    "lobster/Fe_v4.0_magnetic": ("PBE", {}, 0.0),
    "lobster/NaCl_v3.2_nospin": ("PBE", {}, 5.2182),
    "lobster/NaCl_v5.1_nospin": ("PBE", {}, 4.9979),
}
BADER = {"bader/H2O_coarse": [0.5618, 0.5618, -1.1438], "bader/Si_generated": [-0.0007, 0.0007]}
DDEC = {"chargemol/NaCl": (0.8432, 0.5399), "chargemol/Si_generated": (0.0, 3.7876)}
PROJECTED = [NACL, "lobster/UO3_v4.1_f"] + [
    f"projection/{name}" for name in ("BaTe", "BeTe", "CdF2", "CsH", "K3Sb", "KF", "ZnTe")
]


def test_no_case_is_left_out(samples):
    cases = {f"{path.parent.name}/{path.name}" for path in samples.glob("*/*/") if path.parent.name != "orca"}
    assert cases == {*REFUSED, *PARTIAL, *VASP, *BADER, *DDEC, *PROJECTED, "vasp/PBEU_LiFePO4"}


@pytest.mark.parametrize("case", REFUSED)
def test_refused(samples, case):
    with pytest.raises(XcorrectError, match=REFUSED[case]):
        read_folder(samples / case, case)


@pytest.mark.parametrize("case", PARTIAL)
def test_partial_folder_is_left_empty_with_the_reason(samples, case):
    record = read_folder(samples / case, case)
    for part, reason in PARTIAL[case].items():
        assert reason in record.missing[part]
    found = features(record)
    assert all(math.isnan(found[name]) for name in ("icohp_mean", "icobi_max", "dos_p", "ionicity"))
    assert found["density"] > 2


@pytest.mark.parametrize("case", VASP)
def test_vasp_agrees_with_pymatgen_on_the_whole_file(samples, case):
    record = read_folder(samples / case, case)
    with warnings.catch_warnings(action="ignore"):
        whole = Vasprun(
            outputs.require(samples / case, "vasprun.xml"), parse_potcar_file=False, parse_dos=False
        )
    assert (record.settings.functional, record.settings.hubbard_u, record.gap) == VASP[case]
    assert record.energy == pytest.approx(float(whole.final_energy), abs=1e-8)
    assert record.gap == pytest.approx(whole.eigenvalue_band_properties[0], abs=0.013)
    assert list(record.settings.potentials.values()) == whole.potcar_symbols
    assert record.geometry.volume == pytest.approx(whole.final_structure.volume)


def test_one_element_as_three_types_in_a_charged_cell(samples):
    record = read_folder(samples / "vasp/PBEU_LiFePO4", "x")
    assert record.counts == {"Li": 16, "Fe": 16, "P": 16, "O": 64}
    assert record.settings.hubbard_u == {"Fe": 4.3}
    assert record.energy is None
    assert "charge of +1" in record.missing["energy"]


@pytest.mark.parametrize("case", BADER)
def test_bader(samples, case):
    assert read_folder(samples / case, case).bader.net == BADER[case]


@pytest.mark.parametrize("case", DDEC)
def test_chargemol(samples, case):
    ddec = read_folder(samples / case, case).ddec
    assert (ddec.net[0], ddec.bond_orders[0]) == DDEC[case]
    if case.endswith("Si_generated"):
        assert ddec.nearest_opposite == [0, 0]  # charges of 3e-6 have no sign


def test_chargemol_without_bond_orders(samples):
    folder = samples / "chargemol/cp2k_charges_only"
    positions = [[2, 2.763239, 2.596309], [2, 3.526478, 2], [2, 2, 2]]
    cell = [[4.000008, 0, 0], [0, 5.526484, 0], [0, 0, 4.596298]]
    water = Structure(cell, ["O", "H", "H"], positions, coords_are_cartesian=True)
    found = chargemol.read(folder, water)
    assert found.charges.tolist() == [-0.778288, 0.389140, 0.389148]
    assert found.bond_orders is None
    oxygen = next(
        line for line in outputs.read_text(folder / chargemol.CHARGES).splitlines() if "1 O " in line
    )
    assert found.dipoles[0] == pytest.approx(
        0.529177 * math.hypot(*map(float, oxygen.split()[6:9])), rel=1e-3
    )
    with pytest.raises(CalculationError, match="non-periodic"):
        chargemol.read(samples / "chargemol/O3_nonperiodic", water)


def test_charges_of_a_slightly_different_cell(samples):
    folder = samples / "combined/Si"
    silicon = Structure.from_file(folder / "CONTCAR.gz")
    assert bader.read_charges(folder, silicon, {"Si": 4}) == pytest.approx([0.0141, -0.0141], abs=1e-4)
    with pytest.raises(CalculationError, match="belongs to another structure: its cell differs"):
        chargemol.read(folder, silicon)


@pytest.mark.parametrize("case", PROJECTED)
def test_bond_means_agree_with_pymatgen(samples, case):
    """CsH is the case whose atom has a single orbital."""
    record = read_folder(samples / case, case)
    with warnings.catch_warnings(action="ignore"):
        theirs = Icohplist(filename=samples / case / "ICOHPLIST.lobster.gz").icohplist
    shortest = min(theirs.values(), key=lambda bond: bond["length"])
    ours = min(
        (shell for shells in record.bonds.values() for shell in shells), key=lambda shell: shell.distance
    )
    near = [
        sum(bond["icohp"].values()) for bond in theirs.values() if bond["length"] < shortest["length"] + 0.004
    ]
    same = [s for shells in record.bonds.values() for s in shells if s.distance == ours.distance]
    mean = sum(s.icohp * s.bonds for s in same) / sum(s.bonds for s in same)
    assert mean == pytest.approx(sum(near) / len(near), abs=1e-4)


def test_best_case(samples):
    record = read_folder(samples / NACL, "NaCl")
    assert record.gap == pytest.approx(5.051, abs=1e-3)
    assert record.bonds["Cl-Na"][0][:3] == (2.85, 6, pytest.approx(-0.28309 - 0.28308, abs=5e-5))
    assert [shell[:2] for shell in record.bonds["Na-Na"]] == [(4.02, 6)]  # listed twice; 5.69 Å is too far
    assert record.shares.s == pytest.approx(0.027, abs=5e-4)  # DOSCAR.LSO.lobster has 0.034
    assert record.settings.versions == {"vasp": "5.4.4", "lobster": "4.1.0"}


def test_f_states(samples):
    shares = read_folder(samples / "lobster/UO3_v4.1_f", "UO3").shares
    assert list(dict(shares).values()) == pytest.approx([0.0055, 0.5311, 0.0312, 0.4321], abs=1e-4)


@pytest.mark.parametrize(
    ("case", "rows", "spins", "first"),
    [
        ("AlN_v5.1_spin", 64, 2, -0.21490 - 0.21497),  # both spins on a row, and no final newline
        ("NaCl_v5.1_nospin", 24, 1, -0.56501),
        ("NaCl_v3.2_nospin", 72, 1, -0.02652),
        ("Fe_v4.0_magnetic", 20, 2, None),
        ("partial_HfV2_v2.0", 56, 1, -1.72125),
    ],
)
def test_list_layouts(samples, case, rows, spins, first):
    bonds = lists.read(outputs.require(samples / "lobster" / case, "ICOHPLIST.lobster"))
    assert (bonds.rows, len(bonds.values), bonds.spins) == (rows, rows, spins)
    if first is not None:
        assert next(iter(bonds.values.values())) == pytest.approx(first)


def test_a_fermi_level_at_the_conduction_band_does_not_move_the_window(samples):
    # With the window on the file's zero, 2 eV above the valence band, the s share would be 0.22.
    assert read_folder(samples / "projection/BeTe", "BeTe").shares.s == pytest.approx(0.06, abs=0.02)

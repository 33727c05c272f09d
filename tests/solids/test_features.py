import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pymatgen.core.local_env import BrunnerNNReciprocal
from solids.crystals import SUPERCELLS, corundum, disguised, planted_record, rock_salt, rutile, triclinic

from xcorrect.solids.feature_names import FEATURES
from xcorrect.solids.features import features
from xcorrect.solids.geometry import Neighbours


def test_rock_salt_has_the_values_worked_out_on_paper():
    a, charge = 5.69, (3.16 - 0.93) / 2
    found = features(planted_record(rock_salt(a=a)))
    unlike = (6 * math.exp(-a / 2) + 8 * math.exp(-a * 3**0.5 / 2)) / 14
    pairs = 30 * np.array([unlike, math.exp(-a / 2**0.5), math.exp(-a / 2**0.5)])
    expected = {
        "icohp_mean": pairs.mean(),
        "icohp_max": pairs[0],
        "icohp_std": pairs.std(),
        "icoop_max": unlike - 0.02,
        "icobi_mean": pairs.mean() / 10,
        "dos_p": 0.6,
        "number_density": 8 / a**3,
        "band_gap": 2,
        "coordination": 6,
        "density": float(rock_salt(a=a).density),
        "packing": 48 / a**3,
        "transfer_bader": charge / 2,
        "transfer_ddec": charge / 4,
        "polarization_bader": 0.5 * (a / 2) / a**3 * 8 * charge,
        "dipole": 4 * (0.93 + 3.16) / 100 / a**3,
        "ionicity": (charge / 2 / 0.93 + charge / 2 / 3.16) / 2,
        "pettifor": (11 + 101) / 2,  # Glawe et al., New J. Phys. 18, 093011
    }
    assert list(found) == list(FEATURES)
    assert len(found) == 25
    assert {name: found[name] for name in expected} == pytest.approx(expected, rel=1e-3)


@given(st.sampled_from([rock_salt, rutile, triclinic]), st.integers(0, 10**6), SUPERCELLS)
def test_no_feature_changes_under_a_supercell_a_shift_a_rotation_or_reordered_atoms(crystal, seed, supercell):
    changed = features(planted_record(disguised(crystal(), seed, supercell)))
    assert changed == pytest.approx(features(planted_record(crystal())), rel=1e-5, abs=2e-5)


@pytest.mark.parametrize("crystal", [rutile, triclinic, corundum])
def test_coordination_is_that_of_pymatgen(crystal):
    structure = crystal()
    ours = Neighbours(structure).geometry().coordination
    assert [ours[n] for n in (0, -1)] == [BrunnerNNReciprocal(cutoff=8).get_cn(structure, n) for n in (0, -1)]


def test_charges_that_are_noise_give_no_polarization():
    assert Neighbours(rock_salt("Si", "Si")).charges([3e-6, -3e-6] * 4).nearest_opposite == [0] * 8


def test_what_a_record_lacks_is_left_empty():
    partial = planted_record(rock_salt()).model_copy(update={"bader": None, "gap": None})
    empty = {name for name, value in features(partial).items() if math.isnan(value)}
    assert empty == {"transfer_bader", "polarization_bader", "band_gap"}

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pymatgen.core import Lattice, Structure
from pymatgen.core.structure_matcher import StructureMatcher
from solids.crystals import SUPERCELLS, corundum, disguised, rock_salt, rutile, spinel, triclinic

from xcorrect.engines import programs
from xcorrect.errors import InputError, MissingProgramError
from xcorrect.solids.elements import SULFUR_VOLUME, packed_rings, starting_phase
from xcorrect.solids.magnetic_orders import starting_orders
from xcorrect.solids.open_route import Method, structure_outcome
from xcorrect.solids.structures import read_structure, standardised


@given(st.sampled_from([rock_salt, rutile, triclinic]), st.integers(0, 10**6), SUPERCELLS)
def test_every_description_of_a_crystal_is_computed_in_the_same_cell(crystal, seed, supercell):
    plain, changed = standardised(crystal()), standardised(disguised(crystal(), seed, supercell))
    assert changed.species == plain.species
    assert sorted(changed.lattice.abc) == pytest.approx(sorted(plain.lattice.abc))
    assert np.sort(changed.distance_matrix, None) == pytest.approx(
        np.sort(plain.distance_matrix, None), abs=1e-6
    )


@pytest.mark.parametrize("name", ["rutile.cif", "POSCAR", "rutile.vasp", "rutile.json", "rutile.cif.gz"])
def test_the_usual_formats_are_read(tmp_path, name):
    rutile().to(tmp_path / name, fmt="poscar" if name.endswith("vasp") else "")
    assert StructureMatcher(scale=False).fit(read_structure(tmp_path / name), rutile())


def test_oxidation_states_in_a_file_change_nothing(tmp_path):
    rutile().add_oxidation_state_by_element({"Ti": 4, "O": -2}).to(tmp_path / "charged.cif")
    assert standardised(read_structure(tmp_path / "charged.cif")).species == standardised(rutile()).species


@pytest.mark.parametrize(
    ("structure", "cause"),
    [
        (rock_salt({"Na": 0.5, "K": 0.5}), "disordered"),
        (rock_salt({"Fe": 0.95}, "O"), "disordered"),
        (rock_salt("U", "N"), "no PAW dataset for U"),
        (rock_salt("Tc", "C"), "no PAW dataset for Tc"),
        (rock_salt(a=0.569), "ångström"),
        (Structure(Lattice.cubic(4), ["Na", "Cl"], [[0, 0, 0], [0.05, 0, 0]]), "0.20 Å apart"),
        (Structure(Lattice.cubic(40), ["Na"], [[0, 0, 0]]), "limits"),
    ],
)
def test_a_structure_that_cannot_be_computed_fails_with_its_cause(tmp_path, structure, cause):
    structure.to(tmp_path / "bad.cif")
    assert cause in structure_outcome(tmp_path / "bad.cif", "bad", Method()).cause


@pytest.mark.parametrize("text", ["", "data_x\n_cell_length_a 4\n", "\x00\x01"])
def test_a_broken_file_fails_with_its_name(tmp_path, text):
    (tmp_path / "broken.cif").write_text(text)
    assert "broken.cif cannot be read" in structure_outcome(tmp_path / "broken.cif", "bad", Method()).cause


def test_a_cif_is_not_read_in_part(tmp_path):
    text = rutile().to(fmt="cif")
    (tmp_path / "two.cif").write_text(text + rock_salt().to(fmt="cif"))
    with pytest.raises(InputError, match="holds 2 structures"):
        read_structure(tmp_path / "two.cif")
    (tmp_path / "hydroxide.cif").write_text(text.replace("'Ti2 O4'", "'Ti2 O4 H4'"))
    with pytest.raises(InputError, match="ambiguous"):
        read_structure(tmp_path / "hydroxide.cif")


def test_a_poscar_that_names_no_elements_is_not_taken_for_hydrogen_and_helium(tmp_path):
    lines = rock_salt().to(fmt="poscar").splitlines()
    unnamed = ["salt", *lines[1:5], *lines[6:8], *(line.rsplit(None, 1)[0] for line in lines[8:])]
    (tmp_path / "POSCAR").write_text("\n".join(unnamed))
    with pytest.raises(InputError, match="POSCAR"):
        read_structure(tmp_path / "POSCAR")


def test_a_missing_program_is_named_and_is_not_blamed_on_the_compound(tmp_path, monkeypatch):
    monkeypatch.setenv("XCORRECT_PROGRAMS", str(tmp_path))
    monkeypatch.setenv("PATH", str(tmp_path))
    rock_salt().to(tmp_path / "salt.cif")
    with pytest.raises(MissingProgramError, match=r"GPAW is not installed.*xcorrect setup"):
        structure_outcome(tmp_path / "salt.cif", "salt", Method())
    (tmp_path / programs.STAMP).write_bytes(programs.SPECIFICATION.read_bytes())
    with pytest.raises(MissingProgramError, match=r"bader is neither.*xcorrect setup"):
        structure_outcome(tmp_path / "salt.cif", "salt", Method())
    with pytest.raises(MissingProgramError, match="micromamba"):
        programs.install()


def test_setup_leaves_a_folder_of_other_files_alone(tmp_path, monkeypatch):
    monkeypatch.setenv("XCORRECT_PROGRAMS", str(tmp_path))
    monkeypatch.setattr(programs, "CLIENTS", ("true",))
    (tmp_path / "thesis.tex").write_text("chapter 1")
    with pytest.raises(InputError, match="holds other files"):
        programs.install()
    assert [file.name for file in tmp_path.iterdir()] == ["thesis.tex"]


def _moments(structure):
    return {
        name: np.array(o.site_properties["magmom"])
        for name, o in starting_orders(standardised(structure)).items()
    }


@pytest.mark.parametrize("crystal", [rock_salt(), rutile(), rock_salt("Cu", "Cl"), rutile("Mg", "F")])
def test_closed_shells_start_without_spin(crystal):
    assert list(_moments(crystal)) == ["nonmagnetic"]


def test_rock_salt_oxides_try_both_known_orders_in_a_doubled_cell():
    orders = starting_orders(standardised(rock_salt("Ni", "O", 4.17)))
    assert [len(order) for order in orders.values()] == [2, 4, 4]
    second_neighbours = set()
    for order in list(orders.values())[1:]:
        assert StructureMatcher(scale=False).fit(order, rock_salt("Ni", "O", 4.17))
        shell = order.get_neighbors_in_shell(order[-1].coords, 4.17, 0.01)
        second_neighbours.add(sum(np.sign(site.magmom * order[-1].magmom) for site in shell))
    assert second_neighbours == {6, -6}  # types I and II


def test_corundum_tries_its_three_antiparallel_orders():
    moments = _moments(corundum())
    assert [(len(m), m.sum()) for m in moments.values()] == [(10, 12), (10, 0), (10, 0), (10, 0)]


def test_a_spinel_tries_the_ferrimagnet():
    assert {m.sum() for m in _moments(spinel()).values()} in ({21, 0, 7}, {21, 0, -7})


def test_an_open_shell_on_a_light_metal_or_on_oxygen_gets_a_moment():
    assert _moments(rutile("V"))["parallel"].sum() == 4
    assert _moments(rutile("K"))["parallel"].sum() == 2


def test_packing_sulfur_keeps_its_rings_and_its_space_group(mirror):
    listed = starting_phase("S", mirror / "materialsvirtuallab/matcalc")
    packed = packed_rings(listed)
    assert packed.volume / len(packed) == pytest.approx(SULFUR_VOLUME)
    assert packed.get_space_group_info()[0] == "Fddd"
    within_rings = listed.distance_matrix < 3.4
    assert packed.distance_matrix[within_rings] == pytest.approx(listed.distance_matrix[within_rings])
    assert packed.distance_matrix[~within_rings].min() > 3.2

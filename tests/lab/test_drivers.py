"""The VASP and LOBSTER drivers, with stand-ins that check the inputs and replay real outputs."""

import gzip
import os
import re
from dataclasses import replace

import pytest
from lab.planting import NACL, STAND_INS, copy, edit, put, text_of
from pymatgen.core import Lattice, Structure
from pymatgen.io.vasp import Incar

from xcorrect.config import resolve
from xcorrect.engines.licensed import Program, launcher
from xcorrect.engines.lobster.inputs import choose_basis
from xcorrect.engines.vasp import driver, inputs
from xcorrect.engines.vasp.potentials import Potential, load_potentials
from xcorrect.errors import CalculationError, InputError, MachineError, MissingProgramError
from xcorrect.solids.magnetic_orders import starting_orders

VASP = Program("vasp", str(STAND_INS / "vasp"))
LOBSTER = Program("lobster", str(STAND_INS / "lobster"))


@pytest.fixture
def replay(light_nacl, tmp_path, monkeypatch):
    folder = copy(light_nacl, tmp_path / "replay" / "NaCl")
    for name in ("CHGCAR", "AECCAR0", "AECCAR2"):
        put(folder, name, "not read here")
    monkeypatch.setenv("REPLAY", str(folder.parent))
    return folder.parent


@pytest.fixture
def recipe(potcars):
    return driver.Recipe("PBE", False, str(potcars), {}, {}, 20, {})


@pytest.fixture
def salt(samples):
    return starting_orders(Structure.from_file(samples / NACL / "CONTCAR.gz"))


def calls(replay):
    return (replay / "calls").read_text().splitlines()


def test_inputs_and_resumption(salt, recipe, replay, tmp_path):
    static = tmp_path / "run" / "static"
    vasp = VASP._replace(launch=launcher(f"{STAND_INS / 'mpirun'} -np {{ranks}}", 4))
    for _ in range(2):
        driver.run(salt, static.parent, recipe, vasp)
        driver.project(static, LOBSTER)
    assert calls(replay) == ["mpirun -np 4", "vasp NaCl NSW=0 ALGO=NORMAL", "lobster NaCl"]
    assert (static / "KPOINTS").read_text().splitlines()[3] == "6 6 6"  # 20 |b| = 6.09
    assert "basisFunctions Na 2p 3s" in (static / "lobsterin").read_text()
    assert not (static / "WAVECAR").exists()
    driver.run(salt, static.parent, replace(recipe, incar={"NCORE": 2}), VASP)
    assert Incar.from_file(static / "INCAR")["NCORE"] == 2
    assert not (static / driver.LOBSTER_DONE).exists()


def test_relaxation_restarts_until_the_volume_stays(salt, recipe, replay, tmp_path):
    salt["nonmagnetic"].scale_lattice(40)
    driver.run(salt, tmp_path / "run", replace(recipe, relax=True), VASP)
    assert [call.split()[2] for call in calls(replay)] == ["NSW=99", "NSW=99", "NSW=0"]
    assert Structure.from_file(tmp_path / "run/static/POSCAR").volume == pytest.approx(46.096, abs=1e-3)


@pytest.mark.parametrize(("functional", "case"), [("SCAN", "SCAN_LiF"), ("r2SCAN", "r2SCAN_LiF")])
def test_meta_gga(samples, recipe, replay, tmp_path, functional, case):
    copy(samples / "vasp" / case, replay / "LiF")
    for name in ("CONTCAR", "CHGCAR", "AECCAR0", "AECCAR2"):
        put(replay / "LiF", name, "not read here")
    orders = starting_orders(Structure(Lattice.cubic(2.6), ["Li", "F"], [[0, 0, 0], [0.5, 0.5, 0.5]]))
    driver.run(orders, tmp_path / "run", replace(recipe, functional=functional), VASP)
    incar = Incar.from_file(tmp_path / "run/static/INCAR")
    assert (incar["METAGGA"].upper(), incar["LASPH"], "GGA" in incar) == (functional.upper(), True, False)
    with pytest.raises(CalculationError, match=f"it ran {functional}, and not PBE"):
        driver.run(orders, tmp_path / "run", recipe, VASP)


def test_ladder(salt, recipe, replay, tmp_path):
    copy(replay / "NaCl", tmp_path / "good")
    edit(replay / "NaCl", "vasprun.xml", r'(name="NELM">) *100', r"\1 12")
    with pytest.raises(CalculationError, match=r"failed 3 times.*did not converge in NELM = 12"):
        driver.run(salt, tmp_path / "run", recipe, VASP)
    copy(tmp_path / "good", replay / "NaCl" / "ALL")
    driver.run(salt, tmp_path / "run", recipe, VASP)
    assert [call.split()[3] for call in calls(replay)[3:]] == ["ALGO=NORMAL", "ALGO=ALL"]


def test_lowest_magnetic_order_is_kept(salt, recipe, replay, tmp_path):
    cell = salt["nonmagnetic"]
    doubled = (cell * (2, 1, 1)).add_site_property("magmom", [1, -1, 0, 0])
    orders = {"wrong": doubled, "parallel": cell.copy(site_properties={"magmom": [1.0, 1.0]})}
    driver.run(orders, tmp_path / "run", recipe, VASP)
    incar = Incar.from_file(tmp_path / "run/static/INCAR")
    assert (incar["ISPIN"], incar["MAGMOM"]) == (2, [1, 1])


def test_exit_status_zero_proves_nothing(samples, salt, recipe, replay, tmp_path):
    driver.run(salt, tmp_path / "run", recipe, VASP)
    put(replay / "NaCl", "lobsterout", (samples / "lobster/partial_failed_v3.2/lobsterout").read_text())
    with pytest.raises(CalculationError, match="LOBSTER failed: The input file CONTCAR"):
        driver.project(tmp_path / "run/static", LOBSTER)
    assert (tmp_path / "run/static/WAVECAR").exists()
    (replay / "NaCl").rename(replay / "gone")
    with pytest.raises(CalculationError, match=r"exit status 0; it last said: VERY BAD NEWS"):
        driver.run(salt, tmp_path / "other", recipe, VASP)


def test_more_bands_than_asked_for(salt, recipe, replay, tmp_path):
    """Parallel VASP rounds NBANDS up, as it did in the replayed run."""
    driver.run(salt, tmp_path / "run", recipe, VASP)
    asked = Incar.from_file(tmp_path / "run/static/INCAR")["NBANDS"]
    used = re.findall(r'name="NBANDS"> *(\d+)', text_of(tmp_path / "run/static", "vasprun.xml"))[-1]
    assert int(used) > asked
    driver.project(tmp_path / "run/static", LOBSTER)
    assert calls(replay) == ["vasp NaCl NSW=0 ALGO=NORMAL", "lobster NaCl"]


def test_the_machines_faults_are_not_the_compounds(tmp_path):
    with pytest.raises(MissingProgramError, match=r"no_vasp was not found.*programs\.vasp"):
        Program("vasp", "no_vasp", launch=["env"]).run(tmp_path)
    with pytest.raises(MachineError, match="vasp was killed"):
        Program("vasp", "sh -c 'kill -9 $$'").run(tmp_path)


def test_modules_are_loaded_and_no_shell_reads_the_command(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    put(tmp_path, ".bash_profile", f'PATH={os.defpath}; cd /; module() {{ echo "$@"; [ "$2" = vasp/6.4 ]; }}')
    program = Program("vasp", "echo $HOME; `pwd`", modules=["vasp/6.4", "a;b"])
    assert program.run(tmp_path) == 0
    assert program.log(tmp_path).read_text().splitlines()[-2:] == ["load vasp/6.4 a;b", "$HOME; `pwd`"]
    with pytest.raises(MissingProgramError, match="load absent"):
        program._replace(modules=["absent"]).run(tmp_path)


@pytest.mark.parametrize(
    ("symbol", "valence", "shells"),
    [
        ("W_pv", 12, "5d 5p 6s"),
        ("Cd_GW", 12, "4d 5s"),
        ("Pd_GW", 10, "4d 5s"),
        ("Ce_GW", 12, "4f 5d 5p 5s 6s"),
        ("Ga_d_GW", 13, "3d 4p 4s"),
    ],
)
def test_basis_of_a_potential_that_the_table_lacks(symbol, valence, shells):
    element = symbol.partition("_")[0]
    assert choose_basis({element: Potential(symbol, valence, "")}, {}) == {element: shells.split()}


def test_basis_that_cannot_be_derived_is_asked_for():
    odd = {"H": Potential("H.75", 0.75, "")}
    with pytest.raises(InputError, match=r"programs\.lobster\.basis"):
        choose_basis(odd, {})
    assert choose_basis(odd, {"H": "1s"}) == {"H": ["1s"]}


def test_potentials(potcars, tmp_path):
    assert load_potentials(str(potcars), ["Na"], {})["Na"][:2] == ("Na_pv", 7)
    (tmp_path / "POTCAR.Na.gz").write_bytes(gzip.compress((potcars / "Cl/POTCAR").read_bytes()))
    for folder, message in ((tmp_path, "not a potential of Na"), (potcars, "has no potential Na;")):
        with pytest.raises(InputError, match=message):
            load_potentials(str(folder), ["Na"], {"Na": "Na"})
    with pytest.raises(MissingProgramError, match=r"programs\.vasp\.potcars"):
        load_potentials(None, ["Na"], {})


def test_a_gas_keeps_its_box_and_one_k_point(potcars):
    box = starting_orders(Structure(Lattice.cubic(9), ["Cl"] * 2, [[0, 0, 0], [0, 0, 0.22]]))["nonmagnetic"]
    files = inputs.files(
        box, "PBE", inputs.relaxation_tags(box), load_potentials(str(potcars), ["Cl"], {}), 20
    )
    assert "ISIF = 2" in files["INCAR"]
    assert files["KPOINTS"].splitlines()[3] == "1 1 1"


@pytest.mark.parametrize("vasp", [{"incar": {"ISYM": 2}}, {"potcar": "x"}, {"potentials": {"Na": "../x"}}])
def test_config_refusals(vasp):
    with pytest.raises(InputError, match=r"programs\.vasp"):
        resolve({"programs": {"vasp": vasp}})

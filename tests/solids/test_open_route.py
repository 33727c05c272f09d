"""Real runs of GPAW, bader and Chargemol."""

import csv
import io
import json
import math
import os
import subprocess
from functools import cache

import pytest
from lobster_agreement import compare, summary
from pymatgen.core import Lattice, Structure
from solids.crystals import disguised, rock_salt

from xcorrect.cli import main
from xcorrect.engines.programs import prefix
from xcorrect.paths import PACKAGE
from xcorrect.solids.feature_names import FEATURES
from xcorrect.solids.features import features
from xcorrect.solids.open_route import Method, compound_record, reference_record

pytestmark = pytest.mark.usefixtures("open_programs")


@cache
def salt():
    return compound_record(rock_salt(), "NaCl", Method())


def test_rock_salt_agrees_with_vasp_chargemol_and_lobster():
    record = salt()
    assert record.ddec.net == pytest.approx([0.843, -0.843], abs=0.02)
    assert record.ddec.bond_orders == pytest.approx([0.540, 0.901], rel=0.05)
    assert record.bonds["Cl-Na"][0].icohp == pytest.approx(-0.566, rel=0.1)
    assert record.bonds["Cl-Na"][0].bonds == 6
    assert record.gap == pytest.approx(5.05, abs=0.1)


def test_the_command_prints_the_same_25_features_for_a_disguised_cell(tmp_path, capsys):
    disguised(rock_salt(), 1, (2, 1, 1)).to(tmp_path / "=salt.cif")
    rock_salt({"Na": 0.5, "K": 0.5}).to(tmp_path / "alloy.cif")
    assert main(["features", str(tmp_path / "alloy.cif"), str(tmp_path / "=salt.cif")]) == 1
    printed = capsys.readouterr()
    assert "disordered" in printed.err
    (row,) = csv.DictReader(io.StringIO(printed.out))
    assert list(row) == ["path", "formula", *FEATURES]
    values = {name: float(row[name]) for name in FEATURES}
    assert all(map(math.isfinite, values.values()))
    assert values == pytest.approx(features(salt()), rel=2e-3, abs=2e-4)


def test_two_mpi_ranks_give_the_same_record(monkeypatch):
    for name in ("OMPI_ALLOW_RUN_AS_ROOT", "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM"):
        monkeypatch.setenv(name, "1")
    record = compound_record(rock_salt(), "NaCl", Method(launcher=["mpiexec", "--oversubscribe", "-n", "2"]))
    assert record.energy == pytest.approx(salt().energy, abs=1e-3)
    assert features(record) == pytest.approx(features(salt()), rel=2e-3, abs=2e-4)


# MgO's is VASP's with PBE, and is missed without the Pulay stress. LiF's is experiment's, which PBE misses.
@pytest.mark.parametrize(
    ("elements", "functional", "expected"), [(("Mg", "O"), "pbe", 4.26), (("Li", "F"), "scan", 4.01)]
)
def test_relaxation_finds_the_functionals_lattice_constant(elements, functional, expected):
    start = rock_salt(*elements, 1.03 * expected)
    record = reference_record(start, "relaxed", Method(functional, relax=True), molecule=False)
    assert (4 * record.geometry.volume) ** (1 / 3) == pytest.approx(expected, abs=0.03)


def test_scan_converges_for_a_molecule_in_a_vacuum():
    oxygen = Structure(Lattice.cubic(7), ["O", "O"], [[0.5, 0.5, 0.413], [0.5, 0.5, 0.587]])
    record = reference_record(oxygen, "O2", Method("scan"), molecule=True)
    assert record.quality.scf_retries == 0
    assert record.magnetism.order == "ferromagnetic"


def test_r2scan_on_the_pbe_density_is_just_above_the_self_consistent_energy():
    record = compound_record(rock_salt(), "NaCl", Method("r2scan"))
    assert 0 < salt().other_energies["r2SCAN"] - record.energy < 0.15
    assert record.gap > salt().gap + 0.4


def test_the_projection_agrees_with_lobster(samples):
    folders = [*sorted((samples / "projection").iterdir()), samples / "lobster/NaCl_v4.1_spin"]
    figures = summary(compare(folders))
    assert (figures["r"][["icohp", "icobi"]] >= 0.99).all()
    assert figures["r"]["icoop"] >= 0.95
    assert figures["largest"]["share"] <= 0.03


def test_the_projection_agrees_with_lobster_for_a_magnetic_metal(samples):
    rows = compare([samples / "lobster/Fe_v4.0_magnetic"])
    assert len(rows) == 6
    assert rows["open"].to_numpy() == pytest.approx(rows["lobster"].to_numpy(), rel=0.1, abs=0.01)


PRELUDE = """
import json
from ase.build import bulk
from gpaw.mpi import world
from gpaw.new.logger import Logger
from xcorrect.engines.gpaw.worker import scf
from xcorrect.errors import CalculationError
datasets = dict.fromkeys(["Si", "Fe", "C"], "paw")
job = {"functional": "PBE", "cutoff": 340, "smearing": 0.1, "datasets": datasets}
solver = scf.Solver(job, Logger(None, world))
"""


@pytest.fixture
def in_gpaw(tmp_path):
    (tmp_path / "xcorrect").symlink_to(PACKAGE)

    def run(code):
        command = [prefix() / "bin/python", "-E", "-c", f"{PRELUDE}{code}\nprint(json.dumps(result))"]
        return json.loads(
            subprocess.check_output(command, cwd=tmp_path, env=os.environ | {"OMP_NUM_THREADS": "1"})
        )

    return run


# The centre of inversion is off the origin in Si and on it in Fe. SiC has none.
@pytest.mark.parametrize("crystal", ['"Si"', '"Fe"', '"SiC", "zincblende", a=4.36'])
def test_the_fast_solver_gives_the_energy_of_plain_gpaw(in_gpaw, crystal):
    retries, ours, plain = in_gpaw(f"""
from gpaw import GPAW, PW
atoms = bulk({crystal})
ours = scf.total_energy(solver.converge(atoms, (4, 4, 4), scf.FINAL))
smearing = dict(name="fermi-dirac", width=0.1)
grid = dict(size=(4, 4, 4), gamma=True)
atoms.calc = GPAW(mode=PW(340), xc="PBE", kpts=grid, occupations=smearing, txt=None)
result = solver.retries, ours, atoms.get_potential_energy()""")
    assert retries == 0
    assert ours == pytest.approx(plain, abs=1e-3)


def test_an_scf_that_does_not_converge_climbs_the_ladder_and_then_fails(in_gpaw):
    first, last, retries, cause = in_gpaw("""
def energy():
    return scf.total_energy(solver.converge(bulk("Si"), (2, 2, 2), scf.FINAL))
result = [energy()]
ladder = scf.LADDER
scf.LADDER = [rung._replace(steps=2) for rung in ladder[:-1]] + [ladder[-1]]
result += [energy(), solver.retries]
scf.LADDER = [rung._replace(steps=2) for rung in ladder]
try:
    energy()
except CalculationError as error:
    result.append(str(error))""")
    assert last == pytest.approx(first, abs=2e-3)
    assert retries == 3
    assert "did not converge" in cause


def test_scan_is_finite_and_smooth_where_an_antiferromagnets_gradients_cancel(in_gpaw):
    near, *cancelling = in_gpaw("""
import numpy as np
from xcorrect.engines.gpaw.worker.functionals import MetaGgaKernel
sigma = 1e-5 * np.array([[1, 1, 1], [-1 + 1e-6, -1, -1 - 1e-15], [1, 1, 1]])
energy, dedn, dedsigma, dedtau = (np.zeros((rows, 3)) for rows in (1, 2, 3, 2))
n, tau = np.full((2, 3), 0.017), np.full((2, 3), 0.01)
MetaGgaKernel("SCAN").calculate(energy[0], n, dedn, sigma, dedsigma, tau, dedtau)
result = np.vstack([energy, dedn, dedsigma, dedtau]).T.tolist()""")
    assert cancelling == [pytest.approx(near, rel=1e-3)] * 2


def test_the_orbitals_have_the_known_hartree_fock_radii(in_gpaw):
    radii = in_gpaw("""
import numpy as np
from xcorrect.engines.gpaw.worker.hartree_fock import atomic_orbitals
r = np.geomspace(1e-4, 50, 2000)
shells = [("H", 1, 0), ("Li", 2, 0), ("Ne", 2, 1), ("K", 4, 0), ("Zn", 3, 2)]
result = [np.trapezoid(atomic_orbitals(symbol)[n, ell](r) ** 2 * r**3, r) for symbol, n, ell in shells]""")
    # In bohr: Bunge et al., At. Data Nucl. Data Tables 53, 113 (1993).
    assert radii == pytest.approx([1.5, 3.874, 0.965, 5.244, 0.875], rel=2e-3)

import pytest

from xcorrect.engines.orca_output import read_orca
from xcorrect.errors import CalculationError, InputError
from xcorrect.paths import RESOURCES
from xcorrect.reactions.levels import Level
from xcorrect.reactions.molecule import Molecule
from xcorrect.reactions.record import read_records

pyscf = pytest.importorskip("pyscf")

from xcorrect.engines import pyscf_batch  # noqa: E402
from xcorrect.engines.pyscf import compute  # noqa: E402

MINIX = Level("PBE", "MINIX")


@pytest.mark.parametrize(("functional", "name"), [("PBE", "G2/H2O"), ("PBE0", "G2/NH2"), ("TPSSh", "G2/H2O")])
def test_the_terms_sum_to_plain_pyscfs_energy(small, functional, name):
    molecule = small.molecules[name]
    record = compute(molecule, Level(functional, "def2-SVP"))
    atoms = list(zip(molecule.symbols, molecule.positions, strict=True))
    plain = pyscf.M(atom=atoms, basis="def2-SVP", spin=molecule.multiplicity - 1, verbose=0).KS(xc=functional)
    plain = plain.density_fit(
        auxbasis="def2-universal-jfit" if functional == "PBE" else "def2-universal-jkfit"
    )
    assert record.total - record.terms["dispersion"] == pytest.approx(plain.kernel(), abs=2e-6)


def test_each_term_of_a_hybrid_matches_orca(samples):
    molecule, orca = read_orca(samples / "orca/v5.0_PBE0_D3BJ_H2O/h2o_orca_v5_charges.out")
    ours = compute(molecule, orca.level)
    assert ours.terms == pytest.approx(orca.terms, abs=3e-3)
    assert ours.total == pytest.approx(orca.total, abs=2e-4)
    assert ours.terms["dispersion"] == pytest.approx(orca.terms["dispersion"], abs=1e-8)


@pytest.mark.parametrize("name", ["G2/HCl", "G2/LiH", "dbh24_OH-ion"])
def test_stored_terms_are_what_the_engine_gives(small, name):
    stored = {r.fingerprint: r for r in read_records(RESOURCES / "reactions/terms/small/PBE_MINIX.jsonl")}
    record = compute(small.molecules[name], MINIX)
    assert record.terms == pytest.approx(stored[record.fingerprint].terms, abs=1e-4)


def test_the_cached_grid_changes_nothing(small):
    cached, plain = (compute(small.molecules["G2/CH3"], MINIX, memory_mb=size) for size in (2000, 1))
    assert cached.terms == pytest.approx(plain.terms, abs=1e-5)


def test_a_molecule_with_no_gap_converges(gmtkn55):
    assert compute(gmtkn55.molecules["CARBHB12/1O"], MINIX).total < -114.59


def test_a_bare_proton_has_no_energy():
    assert compute(Molecule.build(["H"], [[0, 0, 0]], charge=1), MINIX).total == 0


def test_failures_are_named(small):
    with pytest.raises(CalculationError, match="did not converge"):
        compute(small.molecules["G2/CN"], MINIX, max_cycles=1)
    with pytest.raises(InputError, match="too few functions"):
        compute(Molecule.build(["He"], [[0, 0, 0]], multiplicity=3), MINIX)
    with pytest.raises(InputError, match="no MINIX basis for Eu"):
        compute(Molecule.build(["Eu"], [[0, 0, 0]]), MINIX)


def test_a_batch_computes_each_molecule_once_and_resumes(small, tmp_path, monkeypatch):
    calls = []
    monkeypatch.setattr(pyscf_batch, "compute", lambda m, level: calls.append(m.formula) or compute(m, level))
    hydrogen, same, other = (small.molecules[name] for name in ("G2/H", "dbh24_H", "dbh24_H2"))
    pyscf_batch.complete([hydrogen, same], MINIX, tmp_path / "terms.jsonl")
    pyscf_batch.complete([hydrogen, other], MINIX, tmp_path / "terms.jsonl")
    assert calls == ["H", "H2"] and len(read_records(tmp_path / "terms.jsonl")) == 2

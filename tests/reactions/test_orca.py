import csv
import gzip
import io
from pathlib import Path

import pytest

from xcorrect.cli import main
from xcorrect.engines.orca import orca_input, run_orca
from xcorrect.engines.orca_output import read_orca
from xcorrect.errors import MissingProgramError, XcorrectError
from xcorrect.reactions.levels import KCAL_PER_HARTREE, TERMS, Level
from xcorrect.reactions.record import Failure
from xcorrect.reactions.user_set import UserSet
from xcorrect.sources.gmtkn55 import pbeh3c_energies

STAND_IN = str(Path(__file__).parent / "stand_ins" / "orca")
LEVEL = Level("PBE0", "def2-TZVP")
# The dispersion model, what else the method holds, and the multiplicity.
READABLE = {
    "v4.1_PBE_H2": ("none", "", 1),
    "v4.2_B3LYP_doublet": ("none", "", 2),
    "v4.2_BP86_D3zero": ("D3(0)", "", 1),
    "v4.2_PBE0_D3BJ_CPCM_opt": ("D3(BJ)", "solvation", 1),
    "v5.0_B3LYP_opt": ("none", "", 1),
    "v5.0_BP86_D3zero": ("D3(0)", "", 1),
    "v5.0_PBE": ("none", "", 1),
    "v5.0_PBE0_D3BJ_H2O": ("D3(BJ)", "", 1),
    "v5.0_wB97X_D3BJ_opt": ("D3(BJ)", "", 1),
    "v6.0_B3LYP_doublet": ("none", "", 2),
    "v6.0_B3LYP_opt": ("none", "", 1),
    "v6.0_ECP_D4_SMD_optts": ("D4", "solvation", 1),
    "v6.1_B3LYP_H2O": ("none", "", 1),
}
REFUSED = {
    "v3.0_UHF_ECP_unconverged": "SCF did not converge",
    "v5.0_PBE_abnormal_end": "did not terminate normally",
    "v6.0_HF_no_dft_block": "not a DFT calculation",
}


def output(samples, case):
    return next((samples / "orca" / case).iterdir())


@pytest.fixture
def water(samples):
    return output(samples, "v5.0_PBE0_D3BJ_H2O")


def test_every_sample_has_a_case(samples):
    assert {folder.name for folder in (samples / "orca").iterdir()} == READABLE.keys() | REFUSED.keys()


@pytest.mark.parametrize("case", READABLE)
def test_samples_give_their_last_energy(samples, case):
    file = output(samples, case)
    lines = (gzip.decompress(file.read_bytes()) if file.suffix == ".gz" else file.read_bytes()).splitlines()

    def last(label, word):
        return float([line for line in lines if line.startswith(label)][-1].split()[word])

    record = read_orca(file)[1]
    assert record.total == last(b"FINAL SINGLE POINT ENERGY", -1)
    assert record.terms["kinetic"] == last(b"Kinetic Energy", 3)
    assert record.terms["exchange"] == last(b"E(X) ", 2)
    assert (record.dispersion_model, record.extras, record.multiplicity) == READABLE[case]
    assert record.extras or abs(record.other) < 1e-7
    assert (record.departure_from(LEVEL) is None) == (case == "v5.0_PBE0_D3BJ_H2O")


@pytest.mark.parametrize("case", REFUSED)
def test_samples_are_refused_by_name(samples, case):
    with pytest.raises(XcorrectError, match=f"{case}.*{REFUSED[case]}"):
        read_orca(output(samples, case))


def test_a_hybrids_exact_exchange_is_in_the_coulomb_term(water):
    terms = read_orca(water)[1].terms
    assert (terms["exchange"], terms["coulomb"]) == pytest.approx((-6.69552, 44.506), abs=1e-3)


def test_gmtkn55s_outputs_give_its_pbeh3c_energies(mirror, gmtkn55):
    folder = mirror / "grimme-lab/GMTKN55"
    records = {"/".join(f.parts[-4:-2]): read_orca(f)[1] for f in folder.glob("*/*/PBEh-3c/orca.out")}
    differences = [
        KCAL_PER_HARTREE * sum(n * records[name].total for name, n in reaction.stoichiometry) - published
        for reaction, published in zip(gmtkn55.reactions, pbeh3c_energies(folder), strict=True)
        if reaction.species[0] in records
    ]
    assert len(differences) == 86 and max(map(abs, differences)) < 1e-3
    assert records["HEAVY28/bih3"].other == pytest.approx(0.010160449, abs=1e-7)  # gCP
    assert "gCP" in records["HEAVY28/bih3"].extras


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda text: text[: len(text) * 3 // 4], "cut short"),
        (lambda text: text + text[: len(text) // 2], "several jobs"),
        (lambda text: text + text, "several jobs"),
        (lambda text: text.replace("-76.377662808556", "-76.577662808556"), "such as MP2"),
        (
            lambda text: text.replace("-76.377662808556", "-76.37766 (SCF not fully converged!)"),
            "not converge",
        ),
        (lambda text: text.replace("Kinetic Energy", "?"), "lacks the line 'Kinetic Energy'"),
        (lambda text: "", "not an ORCA output"),
    ],
)
def test_damaged_outputs_are_refused(water, tmp_path, edit, message):
    (tmp_path / "a.out").write_text(edit(water.read_text()))
    with pytest.raises(XcorrectError, match=message):
        read_orca(tmp_path / "a.out")


def test_windows_line_ends_and_a_cut_gzip(water, tmp_path):
    (tmp_path / "a.out").write_bytes(water.read_bytes().replace(b"\n", b"\r\n"))
    assert read_orca(tmp_path / "a.out")[1] == read_orca(water)[1]
    (tmp_path / "a.out.gz").write_bytes(gzip.compress(water.read_bytes())[:2000])
    with pytest.raises(XcorrectError, match=r"a\.out\.gz: Compressed file ended"):
        read_orca(tmp_path / "a.out.gz")


def test_parallel_input(water):
    text = orca_input(read_orca(water)[0], LEVEL, processes=4, memory_mb=8000, max_cycles=150)
    assert "%pal nprocs 4 end\n" in text and "%maxcore 1500\n" in text


def test_the_driver_checks_what_comes_back(samples, water, tmp_path, monkeypatch):
    molecule, record = read_orca(water)

    def run(replay, command=STAND_IN):
        monkeypatch.setenv("REPLAY", str(replay))
        return run_orca(molecule, LEVEL, tmp_path, command, 1, 1000, 150)

    assert run(water) == record
    for case, reason in (
        ("v5.0_PBE_abnormal_end", "terminate normally"),
        ("v4.1_PBE_H2", "another molecule"),
    ):
        result = run(output(samples, case))
        assert isinstance(result, Failure) and reason in result.reason
    with pytest.raises(MissingProgramError, match="screen reader"):
        run(water, "true")
    with pytest.raises(MissingProgramError, match="was not found"):
        run(water, str(tmp_path / "absent"))


def test_terms_prints_what_it_can_and_a_set_reads_it_back(samples, water, tmp_path, capsys):
    assert main(["terms", str(water), str(output(samples, "v6.0_HF_no_dft_block"))]) == 1
    printed = capsys.readouterr()
    (row,) = csv.DictReader(io.StringIO(printed.out))
    assert list(row)[:9] == ["path", "total", *TERMS] and "not a DFT calculation" in printed.err
    (tmp_path / "terms.csv").write_text(printed.out)
    (tmp_path / "table.csv").write_text(f"equation\n{water.stem} -> {water.stem}\n")
    ready = UserSet(tmp_path / "table.csv", terms=tmp_path / "terms.csv").finished[water.stem]
    assert ready.terms == pytest.approx(read_orca(water)[1].terms, abs=1e-9)
    assert ready.departure_from(LEVEL) is None

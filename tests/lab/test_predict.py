"""`xcorrect predict solid`, on finished folders and on structure files."""

import io
import sys

import pytest
from lab.planting import NACL, copy, edit, references
from solids.crystals import rock_salt

from xcorrect.cli import main
from xcorrect.solids.recommended import prediction
from xcorrect.solids.recommended.models import read_models
from xcorrect.solids.recommended.prediction import predict_solids
from xcorrect.tables import read_csv

MEASURED = -411.2 / 96.485 / 2  # rock salt


@pytest.fixture
def enthalpy(samples, tmp_path, monkeypatch):
    """PBE's, of the folder `salt` against those in `elements`."""
    monkeypatch.chdir(tmp_path)
    copy(samples / NACL, tmp_path / "salt")
    return references(samples, tmp_path / "elements")


@pytest.fixture
def predict(capsys):
    def run(*arguments):
        status = main(["predict", "solid", *map(str, arguments)])
        printed = capsys.readouterr()
        return status, read_csv(io.StringIO(printed.out)).set_index("path"), printed.err

    return run


@pytest.mark.parametrize(
    "arguments",
    [
        "salt --references elements",
        "--references elements salt",
        "salt --references elements/Cl elements/Na",
        "--references elements/Cl/vasprun.xml salt --references elements/Na/",
        "elements/Na salt elements/Cl",
    ],
)
def test_a_folder_is_corrected_however_its_references_are_given(enthalpy, predict, arguments):
    status, table, _ = predict(*arguments.split())
    assert status == 0 and table.index.tolist() == ["salt"]
    row = table.loc["salt"]
    assert (row["formula"], row["level"], row["stability"]) == ("NaCl", "vasp PBE", "stable")
    assert row["dHf_dft"] == pytest.approx(enthalpy, abs=1e-5)
    assert row["dHf_dft"] > row["upper"] > MEASURED > row["lower"]
    assert row["dHf_pred"] == pytest.approx(predict_solids("salt", "elements")["dHf_pred"].item(), abs=1e-6)


def test_a_broken_lobster_file_does_not_stop_a_model_that_does_not_read_it(enthalpy, tmp_path):
    edit(tmp_path / "salt", "ICOHPLIST.lobster", r"(?s).{300}$", "")
    assert predict_solids(["salt"], ["elements"])["failure"].isna().all()


def test_each_bad_path_has_its_cause_and_the_others_go_on(enthalpy, predict, samples, tmp_path):
    rock_salt("U", "N", 4.89).to("=UN.cif")
    rock_salt("Na", "Na").to("Na.cif")
    causes = {
        "absent.cif": "does not exist",
        "=UN.cif": "no PAW dataset for U",
        "Na.cif": "holds only Na",
        str(samples / "vasp/SCAN_LiF"): "give your own calculations of F, Li with --references",
        str(samples / "vasp/truncated_small"): "vasprun.xml",
    }
    status, table, errors = predict(*causes, "salt", "--references", "elements")
    assert status == 1 and table.index.tolist() == [*causes, "salt"]
    assert table["dHf_pred"].notna().tolist() == [False] * len(causes) + [True]
    for path, cause in causes.items():
        assert cause in table["failure"][path] and f"xcorrect: {path}: " in errors


def test_references_of_another_kind_are_refused(enthalpy, samples, tmp_path):
    edit(tmp_path / "elements/Na", "vasprun.xml", "Na_pv 19Sep2006", "Na_sv 28Sep2000")
    assert "the potential of Na is" in predict_solids("salt", "elements")["failure"].item()
    edit(tmp_path / "elements/Na", "vasprun.xml", r"(?s)<calculation>.*", "")
    assert (
        "of Na with --references; elements/Na failed" in predict_solids("salt", "elements")["failure"].item()
    )


def test_a_terminal_gets_text(enthalpy, capsys, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert main(["predict", "solid", "salt", "--references", "elements"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert "eV/atom" in lines[0] and lines[3].split()[:5] == [
        "salt",
        "NaCl",
        "vasp",
        "PBE",
        f"{enthalpy:.3f}",
    ]
    assert any(line.startswith("  reasons: ") for line in lines)


def test_an_interrupted_run_prints_what_it_has(enthalpy, predict, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    rock_salt().to("NaCl.cif")
    monkeypatch.setattr(prediction, "compound_record", interrupt)
    status, table, _ = predict("salt", "NaCl.cif", "--references", "elements")
    assert (status, table.index.tolist()) == (130, ["salt"])


def test_own_models_replace_the_shipped_ones(enthalpy, predict, tmp_path):
    read_models()[0].write(tmp_path / "mine/gpaw_only.json")
    row = predict("salt", "--references", "elements", "--models", "mine")[1].loc["salt"]
    assert (row["dHf_pred"], row["outside"]) == (row["dHf_dft"], "no model is validated for vasp PBE")


def test_a_strained_cell_is_relaxed_first(open_programs, tmp_path):
    rock_salt("Li", "F", 4.03).to(tmp_path / "measured.cif")
    rock_salt("Li", "F", 3.75).to(tmp_path / "squeezed.cif")
    said = []
    relaxed = predict_solids(tmp_path / "squeezed.cif", progress=said.append).iloc[0]
    given = predict_solids([tmp_path / "measured.cif", tmp_path / "squeezed.cif"], relaxed=True)
    assert said == [f"Relaxing {tmp_path}/squeezed.cif (1 of 1)"]
    assert given["dHf_dft"][1] > relaxed["dHf_dft"] + 0.08
    assert relaxed["dHf_pred"] == pytest.approx(given["dHf_pred"][0], abs=0.025)
    assert relaxed["lower"] < -616.0 / 96.485 / 2 < relaxed["upper"]

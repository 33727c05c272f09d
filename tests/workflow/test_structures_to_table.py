"""The open route through Snakemake, with the real programs."""

import subprocess
import sys

import pytest
from solids.crystals import rock_salt

from xcorrect.solids.feature_names import FEATURES
from xcorrect.tables import read_csv

COMPOUNDS = """\
name,path,dHf_expt (eV/atom)
alloy,alloy.cif,
halite,halite.cif,-2.131
uranium nitride,nitride.cif,
"""


def test_structures_become_a_table_and_failures_stop_nothing(open_programs, tmp_path):
    rock_salt().to(tmp_path / "halite.cif")
    rock_salt({"Na": 0.5, "K": 0.5}).to(tmp_path / "alloy.cif")
    rock_salt("U", "N", 4.89).to(tmp_path / "nitride.cif")
    (tmp_path / "mine.csv").write_text(COMPOUNDS)
    (tmp_path / "mine.yaml").write_text("solids: {compounds: mine.csv}")
    command = [sys.executable, "-c", "from xcorrect.cli import main; main()", "run"]
    command += ["results/solids/pbe/table.csv", "--cores", "1", "--configfile", "mine.yaml"]

    def run():
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout + done.stderr

    run()
    table = read_csv(tmp_path / "results/solids/pbe/table.csv")
    assert list(table["compound"]) == ["halite"]
    assert table[list(FEATURES)].notna().all(axis=None)
    assert table["dHf_dft"][0] == pytest.approx(-1.832, abs=0.035)  # VASP, in the Materials Project
    causes = read_csv(tmp_path / "results/solids/pbe/failures.csv").set_index("compound")["cause"]
    assert "disordered" in causes["alloy"]
    assert "no PAW dataset for U" in causes["uranium nitride"]

    (tmp_path / "mine.csv").write_text(COMPOUNDS.replace("-2.131", "-2.130"))
    (tmp_path / "halite.cif").touch()
    assert "gpaw_record" not in run()

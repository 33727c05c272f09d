"""Users' tables through the real rules and the real command."""

import csv
import io
import os
import re
import signal
import subprocess
import time

import numpy as np
import pytest
import yaml
from lab.planting import NACL, STAND_INS, copy, edit, put, references, text_of
from pymatgen.core import Lattice, Structure

from xcorrect.cli import main
from xcorrect.engines import chargemol
from xcorrect.paths import PROJECT
from xcorrect.solids.feature_names import FEATURES
from xcorrect.tables import read_csv

RESULTS = "results/solids/pbe"
ELEMENT_ROWS = [("sodium", "Na", "", ""), ("chlorine", "Cl", "", "")]


def command(folder, solids, *arguments, **sections):
    (folder / "mine.yaml").write_text(yaml.safe_dump({"solids": solids, **sections}))
    options = ["--cores", "1", "--configfile", "mine.yaml", "-s", PROJECT / "Snakefile"]
    return ["snakemake", f"{RESULTS}/table.csv", *options, *arguments]


def snakemake(folder, *arguments, **sections):
    run = subprocess.run(command(folder, *arguments, **sections), cwd=folder, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    return run.stdout + run.stderr


def write_compounds(folder, rows):
    with (folder / "mine.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("name", "path", "formula", "dHf_expt (kJ/mol)"), *rows])


def result(folder, name):
    return read_csv(folder / RESULTS / f"{name}.csv").set_index("compound")


def link(source, target):
    target.mkdir(parents=True)
    for entry in source.iterdir():
        link(entry, target / entry.name) if entry.is_dir() else (target / entry.name).symlink_to(entry)
    return target


def test_200_folders_with_10_broken_survive_a_kill(samples, whole_nacl, tmp_path):
    enthalpy = references(samples, tmp_path)
    folders = [link(whole_nacl, tmp_path / "runs" / str(n)) for n in range(199)]
    names = ["=$(touch x); ../{y} <b>", *(f"NaCl {n}" for n in range(1, 200))]
    edit(folders[10], "vasprun.xml", r"(?s)<calculation>.*", "")
    edit(folders[30], "vasprun.xml", r'(name="NELM">) *100', r"\1 12")
    edit(folders[50], "lobsterout", "finished in", "")
    edit(folders[70], "ICOHPLIST.lobster", r"(?s)\n  COHP#.*", "")
    edit(folders[90], "DOSCAR.lobster", "-0.88711756", "-0.5")
    edit(folders[110] / "ddec", chargemol.CHARGES, r"\nCl +2.8", "\nCl 2.6")
    put(folders[130] / "bader", "ACF.dat", text_of(samples / "bader/H2O_coarse", "ACF.dat"))
    edit(folders[150], "vasprun.xml", r'(name="divisions">)[^<]*', r"\1 2 2 2 ")
    (folders[1] / "ICOBILIST.lobster.gz").unlink()
    causes = {10: "truncated", 30: "did not converge", 50: "did not finish", 70: "1 spin", 90: "stale"}
    causes |= {
        110: "another structure",
        130: "3 atoms",
        150: "aliased",
        170: "not KCl",
        199: "no such folder",
    }
    rows = [(name, f"runs/{n}", "KCl" if n == 170 else "NaCl", -411.12) for n, name in enumerate(names)]
    write_compounds(tmp_path, rows + ELEMENT_ROWS)

    kept = tmp_path / "results/solids/folders/read"
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(
        command(tmp_path, {"compounds": "mine.csv"}), cwd=tmp_path, process_group=0, **quiet
    ) as run:
        while len(list(kept.glob("*.txt"))) < 20:
            assert run.poll() is None
            time.sleep(0.05)
        os.killpg(run.pid, signal.SIGKILL)
    before = {file: file.stat().st_mtime_ns for file in kept.glob("*.txt")}
    assert not (tmp_path / RESULTS / "table.csv").exists()
    log = snakemake(tmp_path, {"compounds": "mine.csv"}, "--rerun-incomplete", "--nolock")
    assert before == {file: file.stat().st_mtime_ns for file in before}

    table, failures = result(tmp_path, "table"), result(tmp_path, "failures")
    assert "Failed: 10." in log
    assert "cutoff is 520 eV in" in log and "but 100 eV in sodium, chlorine" in log
    assert len(table) == 190 and names[0] in table.index
    assert set(failures.index) == {names[n] for n in causes}
    assert [n for n, cause in causes.items() if cause not in failures.cause[names[n]]] == []
    assert table.dHf_dft.tolist() == pytest.approx([enthalpy] * 190, abs=1e-5)
    assert table.dHf_expt.tolist() == pytest.approx([-411.12 / 96.485 / 2] * 190, abs=1e-4)
    assert table[list(FEATURES)].isna().sum().sum() == 3
    assert result(tmp_path, "missing").reason.to_dict() == {"NaCl 1": "there is no ICOBILIST.lobster"}

    put(folders[50], "lobsterout", text_of(whole_nacl, "lobsterout"))
    plan = snakemake(tmp_path, {"compounds": "mine.csv"}, "--dry-run", "--nolock")
    assert re.findall(r"wildcards: batch=(\d+)", plan) == ["0"]  # the mended folder is read again


def test_structures_through_vasp(samples, light_nacl, open_nacl, potcars, tmp_path, monkeypatch):
    replay = tmp_path / "replay"
    enthalpy = references(samples, replay)
    salt = copy(light_nacl, replay / "NaCl")
    for name in chargemol.DENSITIES:
        put(salt, name, text_of(open_nacl.chargemol, name))
    monkeypatch.setenv("REPLAY", str(replay))
    monkeypatch.setenv("PATH", f"{STAND_INS}{os.pathsep}{os.environ['PATH']}")
    put(tmp_path / "a {b}", "POSCAR", text_of(salt, "CONTCAR"))
    Structure(Lattice.cubic(2.6), ["Li", "F"], [[0, 0, 0], [0.5, 0.5, 0.5]]).to(tmp_path / "LiF.cif")
    (replay / "Li").symlink_to(replay / "Na")
    rows = [("salt", "a {b}/POSCAR", "NaCl", -411.12), ("LiF", "LiF.cif", "", -616.0)]
    rows += [(name, f"replay/{name}", "", "") for name in ("Cl", "Na")] + [
        (e, "absent", "", "") for e in ("Li", "F")
    ]
    write_compounds(tmp_path, rows)
    solids = {"compounds": "mine.csv", "engine": "vasp"}
    programs = {"vasp": {"command": "vasp", "potcars": str(potcars)}}
    snakemake(tmp_path, solids, "--cores", "2", programs=programs)

    row = result(tmp_path, "table").loc["salt"]
    assert row.dHf_dft == pytest.approx(enthalpy, abs=1e-5)
    assert row[list(FEATURES)].notna().all()
    assert "VERY BAD NEWS" in result(tmp_path, "failures").cause["LiF"]
    calls = (replay / "calls").read_text().splitlines()
    assert calls.count("mpirun -np 2") == 4 and calls.count("lobster NaCl") == 1

    (tmp_path / "a {b}/POSCAR").touch()
    programs |= {"mpi": "srun -n {ranks}", "max_cores": 1}
    assert "Nothing to be done" in snakemake(tmp_path, solids, "--dry-run", programs=programs)


def test_profile_keeps_threads_and_names_out_of_paths(potcars, tmp_path):
    """Snakemake would cap the threads at this machine's cores, and sbatch cannot take a space or a slash."""
    pytest.importorskip("snakemake_executor_plugin_slurm")
    cell = Structure(Lattice.cubic(20), ["Na"] * 63 + ["Cl"], np.indices((4, 4, 4)).reshape(3, -1).T / 4)
    cell.to(tmp_path / "a b_c.d.cif")
    write_compounds(tmp_path, [("a/b c_d.e", "a b_c.d.cif", "", "")])
    programs = {"max_cores": 64, "vasp": {"potcars": str(potcars)}}
    words = command(tmp_path, {"compounds": "mine.csv", "engine": "vasp"}, programs=programs)
    del words[2:4]  # --cores
    words += ["--profile", PROJECT / "workflow/profiles/slurm", "--executor", "local", "--dry-run"]
    plan = subprocess.run(words, cwd=tmp_path, capture_output=True, text=True, check=True).stdout
    assert "tasks=64" in plan and "mpi=srun" in plan
    cells = set(re.findall(r"cell=(.*)", plan))
    assert len(cells) == 3 and all(map(str.isalnum, cells))  # the compound and its two elements


def test_ready_table(whole_nacl, tmp_path, capsys):
    assert main(["features", str(whole_nacl)]) == 0
    header, row = capsys.readouterr().out.splitlines()
    (tmp_path / "ready.csv").write_text(f"{header},dHf_dft (eV/atom),dHf_expt\n{row},-1.83,-411.12\n")
    snakemake(tmp_path, {"table": "ready.csv", "enthalpy_unit": "kJ/mol"})
    found = result(tmp_path, "table").iloc[0]
    assert (found.formula, found.dHf_dft, found.band_gap) == ("NaCl", -1.83, 5.0507)
    assert found.dHf_expt == pytest.approx(-2.1305, abs=1e-4)


def test_features_prints_what_it_can(samples, capsys):
    paths = [str(samples / case) for case in ("vasp/unconverged", NACL, "vasp/SCAN_LiF/vasprun.xml.gz")]
    assert main(["features", *paths]) == 1
    printed = capsys.readouterr()
    salt, fluoride = csv.DictReader(io.StringIO(printed.out))
    assert list(salt) == ["path", "formula", *FEATURES]
    assert (salt["path"], salt["formula"], salt["band_gap"], salt["ionicity"]) == (
        paths[1],
        "NaCl",
        "5.0507",
        "",
    )
    assert (fluoride["formula"], fluoride["band_gap"]) == ("LiF", "9.7735")
    assert "unconverged: VASP's electronic loop did not converge" in printed.err
    assert "no bader: there is no ACF.dat" in printed.err

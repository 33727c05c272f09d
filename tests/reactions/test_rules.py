"""Users' sets through the real rules."""

import os
import subprocess
from pathlib import Path

import pandas as pd
import pytest
import yaml

from xcorrect.engines.orca_output import read_orca
from xcorrect.paths import PROJECT


def snakemake(folder, sets, *arguments, **settings):
    (folder / "mine.yaml").write_text(yaml.safe_dump({"reactions": {"sets": sets, **settings}}))
    command = [
        "snakemake",
        *arguments,
        "-s",
        PROJECT / "Snakefile",
        "--cores",
        "1",
        "--configfile",
        "mine.yaml",
    ]
    environment = os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True, env=environment)
    return run.returncode, run.stdout + run.stderr


def test_a_test_set_from_xyz_files(folder):
    pytest.importorskip("pyscf")
    table = "name,equation,reference (kcal/mol)\n$(h2),h2 -> 2 h,109.5\nback,2 h -> h2,\nwrong,h2 -> h,1\n"
    (folder / "table.csv").write_text(table)
    sets = [{"name": "mine", "table": "table.csv", "levels": ["PBE/MINIX"], "role": "test", "base": "small"}]
    status, log = snakemake(folder, sets, "results/reactions/mine/metrics.csv")
    assert status == 0 and "wrong at PBE/MINIX: unbalanced" in log, log
    assert len(list(folder.glob("results/reactions/molecules/pyscf/PBE_MINIX/*"))) == 2
    predictions = pd.read_csv(folder / "results/reactions/mine/predictions.csv")
    assert set(predictions["model"]) == {"lr_full", "lr_superset", "rf_lr", "recommended"}
    assert set(predictions["protocol"]) == {"external"} and set(predictions["reaction"]) == {"$(h2)", "back"}

    (folder / "h2.xyz").rename(folder / "dihydrogen.xyz")
    (folder / "table.csv").write_text(table.replace("h2 ->", "dihydrogen ->").replace("> h2", "> dihydrogen"))
    plan = snakemake(folder, sets, "results/reactions/mine/metrics.csv", "--dry-run")[1]
    assert "sum_user_reaction_terms" in plan and "run_pyscf" not in plan


def test_a_tiny_training_set_through_orca_to_every_figure(samples, tmp_path, monkeypatch):
    replay = samples / "orca/v5.0_PBE0_D3BJ_H2O/h2o_orca_v5_charges.out"
    monkeypatch.setenv("REPLAY", str(replay))
    water = read_orca(replay)[0]
    atoms = "".join(f"{s} {x} {y} {z}\n" for s, (x, y, z) in zip(water.symbols, water.positions, strict=True))
    (tmp_path / "water.xyz").write_text(f"3\n\n{atoms}")
    (tmp_path / "table.csv").write_text("equation,reference (eV)\nwater -> water,0\n")
    sets = [{"name": "mine", "table": "table.csv", "levels": ["PBE0/def2-TZVP"], "engine": "orca"}]
    targets = [f"results/reactions/mine/figures/{name}.png" for name in ("parity", "weights")]
    status, log = snakemake(
        tmp_path, sets, *targets, orca={"command": str(Path(__file__).parent / "stand_ins/orca")}
    )
    assert status == 0, log
    assert len(list(tmp_path.glob("results/reactions/molecules/orca/PBE0_def2-TZVP/*/orca.out"))) == 1
    origins = pd.read_csv(tmp_path / "results/reactions/mine/coefficients.csv")["origin"]
    assert list(origins) == ["uncorrected: too few reactions"]


def test_a_bad_table_stops_the_run_with_its_row(tmp_path):
    (tmp_path / "table.csv").write_text("equation\nh2 + h2\n")
    status, log = snakemake(tmp_path, [{"name": "mine", "table": "table.csv"}], "--dry-run")
    assert status == 1 and "table.csv, row 2: the equation" in log and "Traceback" not in log

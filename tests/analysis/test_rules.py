import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from analysis.planted import planted_table

from xcorrect.config import load_schema, resolve
from xcorrect.errors import InputError
from xcorrect.solids.models.catalogue import MODELS
from xcorrect.tables import read_csv, write_csv

HERE = Path(__file__).parent


@pytest.fixture
def snakemake(tmp_path):
    write_csv(planted_table(24), tmp_path / "results/solids/pbe/table.csv")
    config = tmp_path / "config.yaml"
    config.write_text("analysis: {splits: 2, hulls: [Fe-O]}")

    def run(*arguments):
        command = [
            sys.executable,
            "-m",
            "snakemake",
            *arguments,
            "-s",
            HERE / "Snakefile",
            "-d",
            tmp_path,
            "-c1",
        ]
        done = subprocess.run([*command, "--configfile", config], capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout + done.stderr

    return run


def test_the_rules_go_from_a_table_to_tables_and_figures(snakemake, tmp_path):
    # One rule draws both kinds of feature plots, so one kind is enough here.
    targets = ("notes.csv", "figures/parity.png", "figures/hulls/Fe-O.png", "figures/dependence/dipole.png")
    assert "retrieve_source" not in snakemake(*(f"results/solids/summary/{name}" for name in targets))
    predictions = read_csv(tmp_path / "results/solids/pbe/predictions.csv")
    assert list(predictions) == ["compound", "model", "protocol", "split", "dHf_pred", "lower", "upper"]
    counts = predictions.groupby(["model", "protocol"]).size().unstack()
    assert counts.to_dict("index") == {model: {"chemical_space": 24, "random": 10} for model in MODELS}
    assert set(read_csv(tmp_path / "results/solids/summary/tables/stability.csv")["n"]) == {24}
    assert "No partial dependence" in (tmp_path / "logs/solids/pbe/dependence.log").read_text()
    figures = Counter(path.suffix for path in (tmp_path / "results/solids/summary/figures").rglob("*.*"))
    assert figures == dict.fromkeys((".png", ".pdf", ".csv"), 5 + 25 + 1)


def test_papers_adds_bartels_data_and_only_figures_depend_on_figure_code(snakemake):
    plan = snakemake("papers", "--dry-run")
    assert "results/solids/vasp_scan/stability/rfr.csv" in plan
    jobs = re.findall(r"rule (\w+):\n +input: (.*)", plan)
    drawing = {rule for rule, inputs in jobs if "xcorrect/figures/" in inputs}
    assert drawing == {"plot_solids", "plot_solid_features", "plot_hull"}
    assert all("models/kernel.py" in inputs for rule, inputs in jobs if rule == "evaluate_solid_model")


@pytest.mark.parametrize("system", ["Fe", "Fe-Fe", "O-Fe-O", "fe-o", "Fe-O/..", "Fe-O\n", "FeO"])
def test_a_malformed_system_is_refused(system):
    with pytest.raises(InputError, match=r"analysis\.hulls"):
        resolve({"analysis": {"hulls": [system]}})


def test_the_manual_names_every_key_and_the_schema_every_model():
    manual = "".join(page.read_text(encoding="utf-8") for page in HERE.parents[1].glob("docs/solids-*.md"))
    keys = load_schema("analysis")["properties"]
    assert [key for key in (*keys, *MODELS) if f"`{key}`" not in manual] == []
    assert {"elemental", *keys["figure_model"]["enum"]} == {*MODELS, None}
    assert resolve({"analysis": {"hulls": ["C-Ca-Co-O"]}})["analysis"]["splits"] == 51

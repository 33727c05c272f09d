"""A user's whole run, as a module of another workflow, and its page in a browser."""

import html
import os
import re
import shutil
import subprocess
import sys

import pytest
from analysis.planted import planted_table

from xcorrect.paths import PROJECT
from xcorrect.solids.recommended.models import read_models
from xcorrect.tables import read_csv, write_csv

NAME = '<img src=x onerror="document.title=1"> {{ 7 * 7 }}'
SNAKEFILE = """
from xcorrect.paths import PROJECT

configfile: "mine.yaml"

module xcorrect:
    snakefile: str(PROJECT / "workflow" / "Snakefile")
    config: config

use rule * from xcorrect
"""
CONFIG = """
solids: {table: mine.csv, enthalpy_unit: eV/atom}
analysis: {splits: 2, hulls: [Fe-O]}
reactions: {small: false}
"""


def snakemake(folder, *arguments):
    command = [sys.executable, "-m", "snakemake", *arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout + done.stderr


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("run")
    table = planted_table(26, varying=["ionicity"])[
        ["compound", "formula", "dHf_dft", "dHf_expt", "ionicity"]
    ]
    table.loc[0] = [NAME, "Fe2O3", -1.1, None, 0.5]
    write_csv(table.assign(level="vasp PBE"), folder / "mine.csv")
    (folder / "mine.yaml").write_text(CONFIG)
    (folder / "Snakefile").write_text(SNAKEFILE)
    snakemake(folder, "--cores", "1")
    return folder


@pytest.fixture
def page(run):
    return (run / "results/report.html").read_text(encoding="utf-8")


def test_the_findings_come_from_the_results(run, page):
    errors = read_csv(run / "results/solids/summary/tables/models.csv").query("protocol == 'random'")
    mae = errors.set_index("method")["mae_median"]["recommended"]
    assert f"has not seen, the recommended model errs by {mae:.0f} meV/atom" in page
    assert "your 26 compounds" in page and "enthalpy of 25 compounds" in page
    assert not re.search(r"\bnan\b", re.sub(r'src="data:[^"]*"', "", page))


def test_an_unmeasured_compound_is_corrected(run, page):
    row = read_csv(run / "results/solids/pbe/corrected.csv").set_index("compound").loc[NAME]
    assert row["dHf_pred"] < row["dHf_dft"] - 0.1 and f">{row['dHf_pred']:.3f}<" in page


def test_the_page_is_self_contained_and_names_no_folder(run, page):
    assert set(re.findall(r'(?:src|href)="(data:|#|[^"]*)', page)) == {"data:", "#"}
    assert page.count("<figcaption>") == page.count("<img alt=") == 7
    assert str(run) not in page and str(PROJECT) not in page


def test_a_table_too_small_for_models_gives_a_short_page(tmp_path):
    (tmp_path / "mine.csv").write_text("compound,formula,dHf_dft,dHf_expt\nsalt,NaCl,-1.85,-2.13\n")
    (tmp_path / "mine.yaml").write_text(CONFIG)
    (tmp_path / "Snakefile").write_text(SNAKEFILE)
    snakemake(tmp_path, "--cores", "2")
    page = (tmp_path / "results/report.html").read_text(encoding="utf-8")
    assert "enthalpy of 1 compound by 280 meV/atom" in page and "No model was trained" in page
    assert "<img" not in page and "for want of measured data: Calculation against experiment;" in page
    assert "untestable" not in page


def test_in_a_browser_names_stay_text_and_the_search_filters(page, tmp_path):
    if not (browser := shutil.which("chromium")):
        pytest.skip("chromium is not on the PATH")
    typing = """<script>
    const box = document.querySelector('input[aria-label="Search Compounds with PBE"]');
    box.value = "fe₂o₃ onerror";
    box.dispatchEvent(new Event("input"));
    const shown = box.parentElement.querySelector("tbody tr:not([hidden]) td").textContent;
    const drawn = () => [...document.images].every((image) => image.naturalWidth > 0);
    onload = () => { document.title += `|${box.nextElementSibling.value}|${shown}|${drawn()}`; };
    </script>"""
    (tmp_path / "page.html").write_text(page + typing, encoding="utf-8")
    switches = ["headless", "disable-gpu", "disable-background-networking", "disable-component-update"]
    switches += ["no-first-run", f"user-data-dir={tmp_path}/profile", "dump-dom"]
    switches += ["no-sandbox"] * (os.geteuid() == 0)
    command = [browser, *(f"--{switch}" for switch in switches), (tmp_path / "page.html").as_uri()]
    dom = subprocess.run(command, capture_output=True, text=True, timeout=120).stdout
    assert (
        html.unescape(re.search("<title>(.*)</title>", dom)[1]) == f"xcorrect report|1 of 26 rows|{NAME}|true"
    )


def test_a_second_run_does_nothing_and_snakemakes_report_builds(run):
    assert "Nothing to be done" in snakemake(run, "--cores", "1")
    snakemake(run, "--report", "all.html")
    assert "before (grey) and" in (run / "all.html").read_text(encoding="utf-8")


def test_unlocking_needs_no_cores(run):
    assert "Unlocked" in snakemake(run, "--unlock")


def test_a_model_is_fitted_to_the_users_table(run):
    snakemake(run, "results/solids/pbe/fitted/recommended.json", "--cores", "1")
    (model,) = read_models(run / "results/solids/pbe/fitted")
    assert (model.levels, len(model.known)) == (["vasp PBE"], 25)

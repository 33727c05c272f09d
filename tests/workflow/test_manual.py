"""The manual's quick examples: its code blocks that are marked `example`."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from xcorrect.paths import PROJECT

BLOCK = re.compile(r"^```(sh|python) example\n(.*?)^```", re.MULTILINE | re.DOTALL)
SHELLS = {"sh": ["bash", "-e", "-c"], "python": [sys.executable, "-c"]}
# What each block of a page must print.
EXPECTED = {
    "predict.md": [
        r"LiF.cif,LiF,gpaw PBE,-2\.9\d+,-3\.[12]",
        r"chlorination,PBE/def2-SVP,-44\.8",
        r"(?s)LiF.*chlorination",
    ],
    "solids-models.md": ["table.csv", r"(?s)dHf_pred +lower +upper.*atoms"],
}


def test_every_page_with_examples_is_listed():
    pages = [PROJECT / "README.md", *(PROJECT / "docs").glob("*.md")]
    assert {page.name for page in pages if BLOCK.search(page.read_text(encoding="utf-8"))} == set(EXPECTED)


@pytest.mark.parametrize("page", EXPECTED)
def test_the_examples_run_in_an_empty_folder(open_programs, page, tmp_path):
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    blocks = BLOCK.findall((PROJECT / "docs" / page).read_text(encoding="utf-8"))
    for (language, code), expected in zip(blocks, EXPECTED[page], strict=True):
        done = subprocess.run(
            [*SHELLS[language], code], cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        assert re.search(expected, done.stdout), done.stdout

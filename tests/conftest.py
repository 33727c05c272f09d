import os
from pathlib import Path

import pytest
from hypothesis import settings

from xcorrect.engines.programs import find_program
from xcorrect.errors import MissingProgramError

settings.register_profile("quick", max_examples=25, deadline=None, derandomize=True, database=None)
settings.load_profile("quick")


def _folder_from(variable):
    folder = os.environ.get(variable)
    if not folder or not Path(folder).is_dir():
        pytest.skip(f"{variable} does not name a folder")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def mirror():
    return _folder_from("XCORRECT_MIRROR")


@pytest.fixture(scope="session")
def samples():
    return _folder_from("XCORRECT_SAMPLES")


@pytest.fixture(scope="session")
def vasp_reference():
    return _folder_from("XCORRECT_REFERENCE")


@pytest.fixture(scope="session")
def open_programs():
    try:
        return {name: find_program(name) for name in ("gpaw", "bader", "chargemol")}
    except MissingProgramError as error:
        pytest.skip(str(error))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if report.skipped and os.environ.get("XCORRECT_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"skipped although XCORRECT_NO_SKIPS is set: {report.longrepr[2]}"
    return report

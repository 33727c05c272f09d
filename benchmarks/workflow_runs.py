"""The default run, a rerun and `papers`, in an empty folder, and whether the cores change any table.

python benchmarks/workflow_runs.py FOLDER [--papers] [--compare]
"""

import argparse
from pathlib import Path

from timing import command


def tables(folder: Path) -> dict[Path, bytes]:
    files = [*folder.glob("results/**/*.csv"), folder / "results/report.html"]
    return {file.relative_to(folder): file.read_bytes() for file in files}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--papers", action="store_true")
    parser.add_argument("--compare", action="store_true", help="run once more, on one core")
    options = parser.parse_args()
    (two := options.folder / "two_cores").mkdir(parents=True)
    for label in ("The default run", "A rerun"):
        print(f"{label}: {command(['run', '--cores', '2'], two)}", flush=True)
    if options.compare:
        (one := options.folder / "one_core").mkdir()
        print(f"On one core: {command(['run', '--cores', '1'], one)}")
        first, second = tables(two), tables(one)
        print(f"Of {len(first)} files these differ:", [str(n) for n in first if first[n] != second.get(n)])
    if options.papers:
        print(f"papers, after the default run: {command(['run', 'papers', '--cores', '2'], two)}")

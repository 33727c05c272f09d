"""Time and memory from finished folders to table.csv, through Snakemake.

    python benchmarks/folders.py FOLDER ELEMENT_FOLDER... --counts 1000 10000

The table names one compound's folder many times, and each row is read in full. Its files are then in the
page cache, so a slow disk adds to the times.
"""

import argparse
import csv
import os
import subprocess
import tempfile
import time
from pathlib import Path

from xcorrect.tables import read_csv

TABLE = "results/solids/pbe/table.csv"


def measure(compound: Path, elements: list[Path], count: int, cores: int) -> str:
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        rows = [(f"row {n}", folder.absolute()) for n, folder in enumerate([compound] * count + elements)]
        with (work / "mine.csv").open("w", newline="") as file:
            csv.writer(file).writerows([("name", "path"), *rows])
        (work / "mine.yaml").write_text("solids: {compounds: mine.csv}\n")
        command = ["xcorrect", "run", TABLE, "--cores", str(cores), "--configfile", "mine.yaml"]
        started = time.monotonic()
        with (work / "log").open("w") as log:
            _, status, usage = os.wait4(subprocess.Popen(command, cwd=work, stdout=log, stderr=log).pid, 0)
        wall = time.monotonic() - started
        if status or len(read_csv(work / TABLE)) != count:
            raise SystemExit((work / "log").read_text()[-3000:])
    return (
        f"{count} folders: {usage.ru_utime + usage.ru_stime:.0f} CPU s, {wall:.0f} s on {cores} core(s), "
        f"largest process {usage.ru_maxrss / 1024:.0f} MB"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("compound", type=Path)
    parser.add_argument("elements", type=Path, nargs="+")
    parser.add_argument("--counts", type=int, nargs="+", default=[1000, 10000])
    parser.add_argument("--cores", type=int, default=2)
    options = parser.parse_args()
    for number in options.counts:
        print(measure(options.compound, options.elements, number, options.cores), flush=True)

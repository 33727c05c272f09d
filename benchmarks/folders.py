"""Time and memory from finished folders to table.csv, through Snakemake.

    python benchmarks/folders.py FOLDER ELEMENT_FOLDER... --counts 1000 10000

The table names one compound's folder many times, and each row is read in full. Its files are then in the
page cache, so a slow disk adds to the times.
"""

import argparse
import csv
import tempfile
from pathlib import Path

from timing import command

from xcorrect.tables import read_csv

TABLE = "results/solids/pbe/table.csv"


def measure(compound: Path, elements: list[Path], count: int, cores: int) -> str:
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        rows = [(f"row {n}", folder.absolute()) for n, folder in enumerate([compound] * count + elements)]
        with (work / "mine.csv").open("w", newline="") as file:
            csv.writer(file).writerows([("name", "path"), *rows])
        (work / "mine.yaml").write_text("solids: {compounds: mine.csv}\n")
        cost = command(["run", TABLE, "--cores", str(cores), "--configfile", "mine.yaml"], work)
        if len(read_csv(work / TABLE)) != count:
            raise SystemExit((work / TABLE).with_name("failures.csv").read_text()[:3000])
    return f"{count} folders on {cores} core(s): {cost}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("compound", type=Path)
    parser.add_argument("elements", type=Path, nargs="+")
    parser.add_argument("--counts", type=int, nargs="+", default=[1000, 10000])
    parser.add_argument("--cores", type=int, default=2)
    options = parser.parse_args()
    for number in options.counts:
        print(measure(options.compound, options.elements, number, options.cores), flush=True)

"""What the embedded tables cover, what they cost, and how they agree with VASP.

    python benchmarks/coverage_and_agreement.py [VASP.csv]

The CSV has `formula`, `dHf_vasp_pbe` and `dHf_vasp_scan`, in eV/atom.
"""

import sys
from collections import Counter
from pathlib import Path

import pandas as pd

from xcorrect.solids.embedded import compounds_file, elements_file, embedded_functionals
from xcorrect.solids.record import Record
from xcorrect.solids.store import read_outcomes
from xcorrect.solids.summaries.classes import USES_HUBBARD_U
from xcorrect.solids.table import Tables, formation_tables
from xcorrect.sources.experiment import experimental_enthalpies
from xcorrect.sources.vasp_enthalpies import vasp_enthalpies
from xcorrect.tables import parse_formula, read_csv, reduced_formula

# A compound belongs to the first class of which it has an element.
CLASSES = {
    "oxides": {"O"},
    "halides": {"F", "Cl", "Br", "I"},
    "nitrides": {"N"},
    "chalcogenides": {"S", "Se", "Te"},
    "hydrides": {"H"},
    "borides, carbides, silicides and pnictides": {"B", "C", "Si", "P", "As"},
}


def embedded_tables(functional: str) -> Tables:
    compounds, elements = (read_outcomes(file(functional)) for file in (compounds_file, elements_file))
    return formation_tables(compounds, elements, experimental_enthalpies())


def compound_class(formula: str) -> str:
    elements = parse_formula(formula).keys()
    return next((name for name, members in CLASSES.items() if members & elements), "intermetallics")


def beside_vasp(table: pd.DataFrame, functional: str, path: Path) -> pd.DataFrame:
    """The compounds that VASP's table has too, with `difference` in meV/atom where it gives a value."""
    vasp = read_csv(path)
    both = table.merge(vasp.assign(formula=vasp["formula"].map(reduced_formula)), on="formula")
    return both.assign(difference=1e3 * (both["dHf_dft"] - both[f"dHf_vasp_{functional}"]))


def _fluorine_offset(both: pd.DataFrame) -> str:
    """The table's fluorides beside the raw energies that its values were derived from."""
    counts = both["formula"].map(parse_formula)
    fluorine = counts.map(lambda each: each.get("F", 0) / sum(each.values()))
    excess = 1e3 * (both["formula"].map(vasp_enthalpies()) - both["dHf_vasp_pbe"])
    offset = (excess / fluorine)[fluorine > 0].median()
    rest = (both["difference"] - offset * fluorine).abs().mean()
    return f"Its fluorides are {offset:.0f} meV an F atom below the raw energies; without that, {rest:.1f}"


def _transition_metal_salts(both: pd.DataFrame) -> str:
    """Those to which the Materials Project adds +U, so that VASP's only plain value is SCAN's."""
    rows = both[both["formula"].map(lambda formula: USES_HUBBARD_U["MP"](set(parse_formula(formula))))]
    gaps = {
        "ours less VASP's SCAN": rows["dHf_dft"] - rows["dHf_vasp_scan"],
        "ours less experiment": rows["dHf_dft"] - rows["dHf_expt"],
        "VASP's SCAN less experiment": rows["dHf_vasp_scan"] - rows["dHf_expt"],
    }
    table = 1e3 * pd.DataFrame(
        {name: {"mean": d.mean(), "absolute": d.abs().mean()} for name, d in gaps.items()}
    )
    orders = Counter(rows["magnetic_order"])
    return f"{len(rows)} transition-metal oxides and fluorides, {orders}\n{table.T.round()}"


def describe(functional: str, vasp: Path | None) -> None:
    table, failures = embedded_tables(functional)
    elements = table["formula"].map(parse_formula)
    records = [o for o in read_outcomes(compounds_file(functional)) if isinstance(o, Record)]
    print(f"# {functional}: {len(table)} compounds, {sum(r.quality.cpu_seconds or 0 for r in records):.0f} s")
    print(Counter(table["formula"].map(compound_class)), Counter(elements.map(len)), sep="\n")
    print(Counter(table["magnetic_order"]), Counter(e for counts in elements for e in counts), sep="\n")
    print(
        Counter(flag for flags in table["flag"] for flag in flags.split("; ")), failures.to_string(), sep="\n"
    )
    if functional == "pbe":
        raw = 1e3 * (table["dHf_dft"] - table["formula"].map(vasp_enthalpies())).abs()
        print(f"{raw.count()} have raw VASP energies in pymatgen, and differ by {raw.mean():.1f} meV/atom")
    if vasp:
        both = beside_vasp(table, functional, vasp)
        sizes = both["difference"].abs()
        print(
            f"{len(both)} in VASP's table; {sizes.count()} differ by {sizes.mean():.1f} meV/atom on average"
        )
        if functional == "pbe":
            print(_fluorine_offset(both))
        print(_transition_metal_salts(both))
        shown = ["compound", "mp_id", "formula", "magnetic_order", "dHf_dft", "dHf_expt", "difference"]
        print(both.loc[sizes > 100, shown].round(3).to_string())


if __name__ == "__main__":
    for name in embedded_functionals():
        describe(name, Path(sys.argv[1]) if sys.argv[1:] else None)

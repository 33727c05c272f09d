"""Copies of the real samples, and ways to damage them."""

import gzip
import re
import shutil
from pathlib import Path

STAND_INS = Path(__file__).parent / "stand_ins"
NACL = "lobster/NaCl_v4.1_spin"
NACL_ENERGY = -6.77822126


def copy(source, target):
    target.mkdir(parents=True, exist_ok=True)
    for file in source.iterdir():
        shutil.copyfile(file, target / file.name)
    return target


def text_of(folder, name):
    if (folder / name).exists():
        return (folder / name).read_text(encoding="latin-1")
    return gzip.decompress((folder / f"{name}.gz").read_bytes()).decode("latin-1")


def put(folder, name, text):
    folder.mkdir(parents=True, exist_ok=True)
    for old in (folder / name, folder / f"{name}.gz"):
        old.unlink(missing_ok=True)
    (folder / name).write_text(text, encoding="latin-1")


def edit(folder, name, pattern, replacement, count=0):
    text, hits = re.subn(pattern, replacement, text_of(folder, name), count=count)
    assert hits, f"{pattern!r} is not in {name}"
    put(folder, name, text)


def element_run(samples, folder, element, potential, valence, energy):
    """A silicon run relabelled, since no sample is of Na or Cl. `energy` is an atom's."""
    copy(samples / "vasp/PBE_Si_static", folder)
    for pattern, replacement in (
        ("PAW_PBE Si 05Jan2001", f"PAW_PBE {potential}"),
        ("<c>Si</c>", f"<c>{element}</c>"),
        (r"<c> +4.00000000</c>", f"<c> {valence}</c>"),
        (r'(name="NELECT">) *8.0+', rf"\1 {2 * valence}"),
        (r"-10\.64527\d+", f"{2 * energy:.8f}"),
    ):
        edit(folder, "vasprun.xml", pattern, replacement)
    return folder


def references(samples, root):
    element_run(samples, root / "Na", "Na", "Na_pv 19Sep2006", 7, -1.3)
    element_run(samples, root / "Cl", "Cl", "Cl 06Sep2000", 7, -1.8)
    return (NACL_ENERGY + 1.3 + 1.8) / 2

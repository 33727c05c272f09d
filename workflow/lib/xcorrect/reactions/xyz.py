"""Reading a molecule from an xyz file."""

import re
from pathlib import Path

from ase.data import chemical_symbols

from xcorrect.errors import InputError
from xcorrect.reactions.molecule import Molecule

LARGEST_FILE = 10_000_000  # bytes
VALUE = r"(?:\s*[=:]\s*\"?|\s+(?=[+-]?\d))([^\s,;\")]+)"
STATED = {
    "charge": re.compile(r"(?<![a-z])(?:charge|chrg|chg)" + VALUE, re.IGNORECASE),
    "multiplicity": re.compile(r"(?<![a-z])(?:multiplicity|mult)" + VALUE, re.IGNORECASE),
}
# Programs mean S, 2S or 2S + 1 by it.
AMBIGUOUS_SPIN = re.compile(r"(?<![a-z])(?:spin|uhf)" + VALUE, re.IGNORECASE)
BARE_PAIR = re.compile(r"\s*([+-]?\d)\s+([1-9])\s*")  # "0 1", as in Gaussian, ORCA and Q-Chem input


def is_xyz(path: Path) -> bool:
    return path.suffix.lower() == ".xyz"


def read_xyz(path: Path, charge: int | None = None, multiplicity: int | None = None) -> Molecule:
    """One structure, in Å. Charge and multiplicity come from the arguments, else from the comment line,
    else from `.CHRG` and `.UHF` files beside it; else the molecule is neutral, and `Molecule.build` chooses.
    """
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise InputError(f"is larger than {LARGEST_FILE // 10**6} MB")
        lines = path.read_text(encoding="utf-8-sig", errors="replace").replace("−", "-").strip().splitlines()
        symbols, positions = _atoms(lines)
        stated = _beside(path) | _in_comment(lines[1])
        return Molecule.build(
            symbols,
            positions,
            stated.get("charge", 0) if charge is None else charge,
            stated.get("multiplicity") if multiplicity is None else multiplicity,
        )
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def _atoms(lines: list[str]) -> tuple[list[str], list[list[float]]]:
    if not lines or not lines[0].strip().isdecimal():
        raise InputError("is not an xyz file in UTF-8: its first line must be the number of atoms")
    rows = [(number, line.split()) for number, line in enumerate(lines[2:], start=3) if line.strip()]
    if len(rows) != int(lines[0]) or not rows:
        raise InputError(
            f"announces {int(lines[0])} atoms, but {len(rows)} lines follow the comment line. "
            "The file must hold one whole structure"
        )
    symbols, positions = [], []
    for number, words in rows:
        try:
            x, y, z = (float(word.lower().replace("d", "e")) for word in words[1:4])
            symbols.append(chemical_symbols[int(words[0])] if words[0].isdecimal() else words[0])
        except (ValueError, IndexError):
            raise InputError(
                f"line {number} is not an element and three coordinates, like C 0.0 1.2 0.0"
            ) from None
        positions.append([x, y, z])
    return symbols, positions


def _in_comment(comment: str) -> dict[str, int]:
    if pair := BARE_PAIR.fullmatch(comment):
        return {"charge": int(pair[1]), "multiplicity": int(pair[2])}
    comment = re.sub(r"Properties=\S+", "", comment)  # the column names of extended xyz
    found = {name: pattern.search(comment) for name, pattern in STATED.items()}
    if not found["multiplicity"] and (spin := AMBIGUOUS_SPIN.search(comment)):
        raise InputError(
            f"the comment's {spin[0]!r} is ambiguous: write multiplicity=1 for a singlet, and so on"
        )
    return {name: _whole(match[1], f"the comment's {name}") for name, match in found.items() if match}


def _beside(path: Path) -> dict[str, int]:
    """The files of Turbomole and xtb. `.UHF` counts the unpaired electrons."""
    files = (("charge", path.with_name(".CHRG"), 0), ("multiplicity", path.with_name(".UHF"), 1))
    return {
        name: _whole(file.read_text(encoding="utf-8-sig", errors="replace"), file.name) + offset
        for name, file, offset in files
        if file.is_file()
    }


def _whole(text: str, what: str) -> int:
    if not re.fullmatch(r"[+-]?\d+(\.0*)?", text.strip()):
        raise InputError(f"{what} is {text.strip()!r}, which is not a whole number")
    return int(float(text))

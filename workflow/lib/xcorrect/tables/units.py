"""Enthalpies in the unit that the user states. None is ever guessed."""

import re
import unicodedata

from xcorrect.errors import InputError

KJ_PER_MOL = 1 / 96.48533212331  # in eV; exact since the SI of 2019
# In eV, and whether it counts by formula unit instead of by atom.
UNITS = {
    "eV/atom": (1.0, False),
    "meV/atom": (1e-3, False),
    "kJ/mol-atom": (KJ_PER_MOL, False),
    "eV/f.u.": (1.0, True),
    "kJ/mol": (KJ_PER_MOL, True),
    "kcal/mol": (4.184 * KJ_PER_MOL, True),
}
# eV/atom. The most stable solids known are near -4.5.
LARGEST_ENTHALPY = 8.0


def unit_key(unit: str) -> str:
    """The same for spellings of one unit, such as "kJ/mol", "KJ per mole" and "kJ mol⁻¹"."""
    text = unicodedata.normalize("NFKC", unit).casefold().replace("−", "-")
    text = re.sub(r"[\s_·*]+([a-z.]+)\^?-1", r"/\1", text)
    text = re.sub(r"[\s_]per[\s_]", "/", text)
    text = re.sub(r"[\s_.()·*-]", "", text)
    for spelling, usual in (("mole", "mol"), ("atoms?|at$", "atom"), ("formula(unit)?", "fu"), ("l/a", "la")):
        text = re.sub(spelling, usual, text)
    return text


_BY_KEY = {unit_key(name): meaning for name, meaning in UNITS.items()}


def _meaning(unit: str) -> tuple[float, bool]:
    if unit_key(unit) not in _BY_KEY:
        raise InputError(f"the unit {unit!r} is not one of {', '.join(UNITS)}")
    return _BY_KEY[unit_key(unit)]


def is_molar(unit: str) -> bool:
    """Whether the unit counts by formula unit."""
    return _meaning(unit)[1]


def ev_per_atom(value: float, unit: str | None, atoms: float | None = None) -> float:
    """`atoms` is the number in the formula as the user wrote it, which a molar unit refers to."""
    if not unit:
        raise InputError(
            f"the enthalpy {value:g} has no unit: add a column `unit` with one of {', '.join(UNITS)}"
        )
    factor, by_formula = _meaning(unit)
    if by_formula:
        if atoms is None:
            raise InputError(f"{unit} needs the formula that it refers to: fill in the column `formula`")
        factor /= atoms
    if abs(value * factor) > LARGEST_ENTHALPY:
        raise InputError(
            f"{value:g} {unit} is {value * factor:.1f} eV/atom, which no solid has: check the unit"
        )
    return value * factor

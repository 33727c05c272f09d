"""Chemical equations as people type them: `2 h2 + o2 -> 2 water`."""

import re
from collections.abc import Callable
from fractions import Fraction

from xcorrect.errors import InputError

ARROW = re.compile(r"<?[-=–]{1,2}>|[→⟶⇌⇒↔]|\s=\s")
PLUS = re.compile(r"\s\+\s")  # the spaces set it apart from a charge, as in NH4+
COEFFICIENT = re.compile(r"(\d{1,6}/[1-9]\d{0,5}|\d{0,6}[.,]\d{1,17}|\d{1,6})([\s*×]*)(\S.*)")


def parse_equation(text: str, exists: Callable[[str], bool]) -> list[tuple[str, float]]:
    """Species and coefficients, negative for reactants. `exists` tells whether a name is a species, which
    decides between the name `2-butene` and the two waters of `2H2O`.
    """
    sides = ARROW.split(text)
    if len(sides) != 2 or not all(side.strip() for side in sides):
        raise InputError(f"the equation {text!r} needs one arrow between two sides, as in 2 h2 + o2 -> 2 h2o")
    terms = []
    for sign, side in zip((-1, 1), sides, strict=True):
        for term in PLUS.split(side.strip()):
            species, count = _term(term.strip(), exists)
            terms.append((species, sign * count))
    return terms


def _term(text: str, exists: Callable[[str], bool]) -> tuple[str, float]:
    found = COEFFICIENT.fullmatch(text)
    # A name that is all digits, or runs on from them, is never cut where a digit follows.
    if found and not exists(text) and (found[2] or (exists(found[3]) and not found[3][0].isdigit())):
        return found[3], float(Fraction(found[1].replace(",", ".")))
    return text, 1.0

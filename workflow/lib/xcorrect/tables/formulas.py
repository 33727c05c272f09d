"""Chemical formulas, as people write them."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from fractions import Fraction

from xcorrect.errors import InputError

MAX_LENGTH = 200


def parse_formula(text: str) -> dict[str, float]:
    """Atoms by element in the formula as written: Na2O2 has four. Takes brackets, subscripts and hydrates."""
    from pymatgen.core import Composition, Element

    if len(text) > MAX_LENGTH:
        raise InputError(f"the formula {text[:20]!r}... is longer than the limit of {MAX_LENGTH} characters")
    plain = "".join(unicodedata.normalize("NFKC", text).split())
    if re.search(r"\.\d*H2O", plain):
        raise InputError(f"the point in {text!r} may be a decimal point: write a hydrate with · or *")
    if re.search(r"(?<![\d.])0\d", plain):
        raise InputError(f"{text!r} is not a formula: it has a zero where the letter O may be meant")
    counts: dict[str, float] = Counter()  # type: ignore[assignment]
    for number, part in enumerate(re.split("[·•⋅∙*]", plain)):
        found = re.fullmatch(r"(\d+(?:\.\d+)?)?([A-Z(\[{][A-Za-z0-9.()\[\]{}]*)", part)
        try:
            if found is None or (found[1] and number == 0) or re.search(r"\de", part):
                raise ValueError(part)
            for symbol, amount in Composition(found[2], strict=True).get_el_amt_dict().items():
                counts[Element(symbol).symbol] += amount * float(found[1] or 1)
        except ValueError:
            raise InputError(
                f"{text!r} is not a formula: write element symbols in their own case, as in Ca(OH)2"
            ) from None
    if not any(counts.values()):
        raise InputError(f"the formula {text!r} has no atoms")
    return dict(counts)


def reduced_formula(formula: str | Mapping[str, float]) -> str:
    """The smallest whole numbers, least electronegative element first. Equal compositions give equal text.

    Na2O2 gives NaO and Cl2 gives Cl, where pymatgen's reduced formula is larger than NaO and Cl themselves.
    """
    from pymatgen.core import Element

    counts = parse_formula(formula) if isinstance(formula, str) else formula
    amounts = {symbol: Fraction(float(n)).limit_denominator(10_000) for symbol, n in counts.items() if n}
    unit = Fraction(
        math.gcd(*(n.numerator for n in amounts.values())),
        math.lcm(*(n.denominator for n in amounts.values())),
    )

    def order(symbol: str) -> tuple[float, str]:
        return Element(symbol).data.get("X") or math.inf, symbol

    return "".join(
        symbol if amounts[symbol] == unit else f"{symbol}{amounts[symbol] / unit}"
        for symbol in sorted(amounts, key=order)
    )

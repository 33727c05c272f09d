"""Basis sets and effective core potentials for PySCF, MINIX among them."""

from functools import cache
from typing import Any

import basis_set_exchange
from ase.data import atomic_numbers
from pyscf import gto

from xcorrect.errors import InputError
from xcorrect.reactions.molecule import HEAVIEST

KRYPTON = 36
LANTHANIDES = range(58, 72)
# MINIX (Sure and Grimme 2013) adds one function, of this angular momentum and exponent, to the minimal basis.
MINIX_POLARIZATION = {
    "Li": (1, 0.1), "Be": (1, 0.25), "Na": (1, 0.05), "Mg": (1, 0.2),
    "Al": (2, 0.3), "Si": (2, 0.35), "P": (2, 0.45), "S": (2, 0.55), "Cl": (2, 0.65), "Ar": (2, 0.696),
}  # fmt: skip
MINIX_PARTS = ((18, "Scaled MINI"), (30, "Ahlrichs VDZ"), (KRYPTON, "def2-SVP"), (HEAVIEST, "def2-SV(P)"))


@cache
def orbital_basis(basis: str, symbol: str) -> list[Any]:
    number = atomic_numbers[symbol]
    if number in LANTHANIDES:
        raise InputError(f"the PySCF engine has no {basis} basis for {symbol}")
    if basis != "MINIX":
        return list(gto.basis.load(basis, symbol))
    part = next(name for last, name in MINIX_PARTS if number <= last)
    text = basis_set_exchange.get_basis(part, elements=[symbol], fmt="nwchem", header=False)
    shells = list(gto.basis.parse(text.partition("\nECP")[0]))
    if symbol in MINIX_POLARIZATION:
        momentum, exponent = MINIX_POLARIZATION[symbol]
        shells.append([momentum, [exponent, 1.0]])
    return shells


def core_potentials(symbols: list[str]) -> dict[str, str]:
    """All four bases use the def2 potentials from rubidium on."""
    return {symbol: "def2-SVP" for symbol in symbols if atomic_numbers[symbol] > KRYPTON}

"""lobsterin, and the basis that it asks for."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files

import yaml
from pymatgen.core import Element

from xcorrect.engines.vasp.potentials import Potential
from xcorrect.errors import InputError
from xcorrect.solids.record import BOND_CUTOFF

Basis = dict[str, list[str]]  # shells such as 3p, by element

# The energies count from VASP's Fermi level, which may lie at the top of a wide gap.
LOBSTERIN = f"""\
basisSet pbeVaspFit2015
cohpGenerator from 0.1 to {BOND_CUTOFF}
COHPstartEnergy -15.0
COHPendEnergy 5.0
COHPSteps 800
gaussianSmearingWidth 0.05
"""


def choose_basis(potentials: Mapping[str, Potential], chosen: Mapping[str, str]) -> Basis:
    return {
        element: (chosen.get(element) or _standard().get(potential.symbol, "")).split()
        or _valence_shells(element, potential)
        for element, potential in potentials.items()
    }


def basis_size(basis: Basis, elements: list[str]) -> int:
    return sum(2 * "spdf".index(shell[-1]) + 1 for element in elements for shell in basis[element])


def lobsterin(basis: Basis) -> str:
    return LOBSTERIN + "".join(
        f"basisFunctions {element} {' '.join(shells)}\n" for element, shells in basis.items()
    )


@cache
def _standard() -> dict[str, str]:
    table = files("pymatgen.io.lobster") / "lobster_basis" / "BASIS_PBE_54_standard.yaml"
    return dict(yaml.safe_load(table.read_text())["BASIS"])


def _valence_shells(element: str, potential: Potential) -> list[str]:
    """For a potential that pymatgen's table lacks: the outermost shells that hold its electrons."""
    atom = Element(element)
    period = min(atom.row, 7)
    shells, electrons = [f"{period}s"], 0
    for n, letter, count in sorted(
        atom.full_electronic_structure, key=lambda s: (-s[0], -"spdf".index(s[1]))
    ):
        shells.append(f"{n}{letter}")
        electrons += count
        if electrons == potential.valence:
            return sorted(set(shells))
    raise InputError(
        f"no basis is known for the potential {potential.symbol}: give one in programs.lobster.basis"
    )

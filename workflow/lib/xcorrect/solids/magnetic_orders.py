"""The collinear spin arrangements that a compound's calculation starts from."""

import itertools
from collections.abc import Iterator

import numpy as np
import spglib
from numpy.typing import NDArray
from pymatgen.core import Composition, Element, Structure

from xcorrect.solids.structures import SYMMETRY_TOLERANCE, reduced

Signs = NDArray[np.float64]

# Starting moments, in Bohr magnetons, of the elements that can be magnetic in any compound.
STRONG = {"Cr": 3.0, "Mn": 4.0, "Fe": 3.5, "Co": 2.5, "Ni": 1.5}
STRONG |= {"Ce": 1, "Pr": 3, "Nd": 4, "Pm": 5, "Sm": 6, "Eu": 7, "Gd": 7}
STRONG |= {"Tb": 5, "Dy": 4, "Ho": 3, "Er": 2, "Tm": 1}
# These are magnetic only as cations with an open d shell.
WEAK = {"Ti": 1.0, "V": 2.0, "Cu": 0.8}
WEAK_HEAVY = dict.fromkeys(["Nb", "Mo", "Ru", "Rh", "Pd", "Ag", "Ta", "W", "Re", "Os", "Ir", "Pt"], 1.5)
HARD_ANIONS = {"O", "F", "Cl", "Br", "I"}
ANIONS = HARD_ANIONS | {"N", "S", "Se", "Te"}
# Cells of up to this many atoms try three antiparallel orders, and larger ones one.
SMALL_CELL = 10
MOST_SITES_TO_ENUMERATE = 16


def starting_orders(structure: Structure) -> dict[str, Structure]:
    """Cells with the site property `magmom`: parallel moments, or none, first."""
    sizes = _moment_sizes(structure.composition)
    parallel = structure.copy(
        site_properties={"magmom": [sizes.get(site.specie.symbol, 0.0) for site in structure]}
    )
    if not sizes:
        return {"nonmagnetic": parallel}
    elements = {element.symbol for element in structure.composition}
    if elements == {"Mn"} and len(structure) == 29:
        return {"ferrimagnetic": _alpha_manganese(structure)}
    orders = {"parallel": parallel}
    ionic = elements & ANIONS and "O" not in sizes
    if ionic or (elements & {"Cr", "Mn"} and len(structure) <= SMALL_CELL):
        orders |= {f"antiparallel_{n}": cell for n, cell in enumerate(_antiparallel(parallel), start=1)}
    return orders


def _moment_sizes(composition: Composition) -> dict[str, float]:
    elements = {element.symbol for element in composition}
    sizes = {element: float(STRONG[element]) for element in elements & STRONG.keys()}
    if not elements & ANIONS:
        return sizes
    weak = WEAK | WEAK_HEAVY if elements & HARD_ANIONS else WEAK
    guesses = composition.reduced_composition.oxi_state_guesses() if len(composition) > 1 else ()
    for element in elements & weak.keys():
        if not guesses or Element(element).group - guesses[0][element] not in (0, 10):
            sizes[element] = weak[element]
    # O2, and superoxides such as KO2.
    if not sizes and not guesses and "O" in elements:
        return {"O": 1.0 if elements == {"O"} else 0.5}
    return sizes


def _orbits(structure: Structure) -> NDArray[np.intp]:
    cell = structure.lattice.matrix, structure.frac_coords, structure.atomic_numbers
    return np.array(spglib.get_symmetry_dataset(cell, SYMMETRY_TOLERANCE).equivalent_atoms)


def _alpha_manganese(structure: Structure) -> Structure:
    """Only its two roomiest sites, of one and four atoms, have large moments, and they are opposed."""
    orbits = _orbits(structure)
    moments = [{1: 2.8, 4: -2.2}.get(size, 0.0) for size in np.bincount(orbits)[orbits].tolist()]
    return structure.copy(site_properties={"magmom": moments})


def _antiparallel(parallel: Structure) -> list[Structure]:
    """The orders that a Heisenberg model with antiferromagnetic coupling puts lowest, each kind once."""
    sites = np.flatnonzero(parallel.site_properties["magmom"])
    patterns = _patterns(_coupling(parallel, sites), _orbits(parallel)[sites])
    cancels = patterns @ np.array(parallel.site_properties["magmom"])[sites] == 0
    balanced = _lowest(parallel, sites, patterns[cancels])
    if not balanced and (len(sites) == 1 or ANIONS.intersection(parallel.symbol_set)):
        balanced = sorted(_doubled(parallel), key=_heisenberg_energy)
    distinct = {round(_heisenberg_energy(order), 6): order for order in reversed(balanced)}
    chosen = [distinct[energy] for energy in sorted(distinct)]
    most = 3 if chosen and len(chosen[0]) <= SMALL_CELL else 1
    return chosen[:most] + _lowest(parallel, sites, patterns[~cancels])[:1]


def _coupling(structure: Structure, sites: NDArray[np.intp]) -> NDArray[np.float64]:
    first, second, _, distances = structure.get_neighbor_list(9.0)
    coupling = np.zeros((len(structure), len(structure)))
    np.add.at(coupling, (first, second), np.exp(-distances))
    return coupling[np.ix_(sites, sites)]


def _heisenberg_energy(order: Structure) -> float:
    sites = np.flatnonzero(order.site_properties["magmom"])
    signs = np.sign(order.site_properties["magmom"])[sites]
    return float(signs @ _coupling(order, sites) @ signs / len(sites))


def _patterns(coupling: NDArray[np.float64], orbits: NDArray[np.intp]) -> Signs:
    """Signs that are not all alike, and on each set of equivalent sites either alike or balanced."""
    if len(orbits) <= MOST_SITES_TO_ENUMERATE:
        signs = np.array([(1.0, *rest) for rest in itertools.product((1.0, -1.0), repeat=len(orbits) - 1)])
    else:
        modes = np.linalg.eigh(coupling)[1].T
        signs = np.where(modes > np.median(modes, axis=1, keepdims=True), 1.0, -1.0)
        kinds = np.unique(orbits)
        signs = np.vstack([signs, np.where(orbits == kinds[:, None], -1.0, 1.0)])
    signs = signs[np.abs(signs.sum(axis=1)) < len(orbits)]
    members = orbits[:, None] == np.unique(orbits)
    sums = np.abs(signs @ members)
    regular = ((sums == 0) | (sums == members.sum(axis=0))).all(axis=1)
    signs = signs[regular if regular.any() else signs.sum(axis=1) == 0]
    ranked: Signs = signs[np.argsort((signs @ coupling * signs).sum(axis=1).round(9), kind="stable")]
    return ranked


def _lowest(parallel: Structure, sites: NDArray[np.intp], patterns: Signs) -> list[Structure]:
    orders = []
    for signs in patterns[:12]:
        moments = np.array(parallel.site_properties["magmom"])
        moments[sites] *= signs
        orders.append(parallel.copy(site_properties={"magmom": moments.tolist()}))
    return orders


def _doubled(parallel: Structure) -> Iterator[Structure]:
    """The seven ways to flip all moments from one cell to the next."""
    for flips in itertools.islice(itertools.product((0, 1), repeat=3), 1, None):
        axis = flips.index(1)
        matrix = np.eye(3, dtype=int)
        matrix[:, axis] += flips
        shift = parallel.lattice.matrix[axis]
        moments = np.array(parallel.site_properties["magmom"])
        yield reduced(
            Structure(
                matrix @ parallel.lattice.matrix,
                parallel.species * 2,
                np.vstack([parallel.cart_coords, parallel.cart_coords + shift]),
                coords_are_cartesian=True,
                site_properties={"magmom": [*moments, *(0.0 - moments)]},
            )
        )

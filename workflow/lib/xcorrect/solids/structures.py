"""Crystal structures for the open route: read, checked, and brought to a standard cell."""

import warnings
from pathlib import Path

import numpy as np
import spglib
from ase.geometry import minkowski_reduce
from pymatgen.core import DummySpecies, Structure
from pymatgen.io.cif import CifParser

from xcorrect.errors import InputError

SYMMETRY_TOLERANCE = 0.01
CLOSEST_ATOMS = 0.5
MOST_BYTES = 20_000_000
MOST_ATOMS = 500
LARGEST_VOLUME = 20_000
# pymatgen warns of these, and goes on with other atoms than the file means.
DOUBTS = ("cannot be determined", "Incorrect stoichiometry", "Missing elements", "implicit hydrogens")


def read_structure(path: str | Path) -> Structure:
    """Any file that pymatgen reads a crystal from."""
    path = Path(path)
    if not path.is_file():
        raise InputError(f"{path} does not exist")
    if path.stat().st_size > MOST_BYTES:
        raise InputError(f"{path} is larger than the limit of {MOST_BYTES // 10**6} MB for a structure file")
    with warnings.catch_warnings(record=True) as remarks:
        warnings.simplefilter("always")
        try:
            is_cif = ".cif" in path.name.lower()
            found = (
                CifParser(path).parse_structures(primitive=False) if is_cif else [Structure.from_file(path)]
            )
        except Exception as error:  # pymatgen's parsers raise all kinds
            raise InputError(f"{path} cannot be read as a crystal structure: {error}") from None
    if len(found) > 1:
        raise InputError(f"{path} holds {len(found)} structures: save each in a file of its own")
    for remark in map(str, (remark.message for remark in remarks)):
        if any(doubt in remark for doubt in DOUBTS):
            raise InputError(f"{path} is ambiguous: {' '.join(remark.split())}")
    return found[0]


def standardised(structure: Structure) -> Structure:
    """The symmetrised primitive cell, reduced, with the atoms sorted by element.

    It is the same for any supercell, rotation or order of atoms, and the cheapest to compute.
    """
    _require_computable(structure)
    cell = structure.lattice.matrix, structure.frac_coords, [site.specie.Z for site in structure]
    found = spglib.standardize_cell(cell, to_primitive=True, symprec=SYMMETRY_TOLERANCE)
    if found is None:
        raise InputError("the structure's symmetry cannot be determined")
    primitive = reduced(Structure(found[0], found[2], found[1]))
    if len(primitive) > MOST_ATOMS or primitive.volume > LARGEST_VOLUME:
        raise InputError(
            f"the primitive cell has {len(primitive)} atoms in {primitive.volume:.0f} Å³; "
            f"the limits are {MOST_ATOMS} and {LARGEST_VOLUME} Å³"
        )
    return primitive


def reduced(structure: Structure) -> Structure:
    """The same crystal and origin on the shortest lattice vectors, with the atoms sorted by element."""
    lattice = np.array(minkowski_reduce(structure.lattice.matrix)[0])
    positions = (structure.cart_coords @ np.linalg.inv(lattice)).round(12) % 1
    unsorted = Structure(lattice, structure.species, positions, site_properties=structure.site_properties)
    return unsorted.get_sorted_structure(key=lambda site: site.specie.Z)


def _require_computable(structure: Structure) -> None:
    if not 0 < len(structure) <= 20 * MOST_ATOMS:
        raise InputError(f"the structure has {len(structure)} atoms; it may have 1 to {20 * MOST_ATOMS}")
    for site in structure:
        if not site.is_ordered:
            raise InputError(
                f"the structure is disordered (a site holds {site.species_string}): give an ordered one"
            )
        if isinstance(site.specie, DummySpecies):
            raise InputError(f"{site.species_string} is not an element")
    if not structure.volume > CLOSEST_ATOMS**3 * len(structure):
        raise InputError(f"the cell's volume is {structure.volume:.3g} Å³: are its lengths in ångström?")
    first, second, _, distances = structure.get_neighbor_list(CLOSEST_ATOMS)
    if len(distances):
        raise InputError(f"atoms {first[0] + 1} and {second[0] + 1} are only {distances[0]:.2f} Å apart")

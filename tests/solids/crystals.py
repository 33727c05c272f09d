"""Textbook crystals, and records with planted electronic structure."""

import numpy as np
from hypothesis import strategies as st
from pymatgen.core import Lattice, Structure
from scipy.spatial.transform import Rotation

from xcorrect.solids.geometry import Bond, Neighbours, bond_shells, element_symbols
from xcorrect.solids.record import Record, Settings, Shares


def rock_salt(cation="Na", anion="Cl", a=5.69):
    return Structure.from_spacegroup("Fm-3m", Lattice.cubic(a), [cation, anion], [[0, 0, 0], [0.5, 0.5, 0.5]])


def rutile(metal="Ti", anion="O"):
    lattice = Lattice.tetragonal(4.594, 2.959)
    return Structure.from_spacegroup("P4_2/mnm", lattice, [metal, anion], [[0, 0, 0], [0.305, 0.305, 0]])


def corundum(metal="Cr"):
    lattice = Lattice.hexagonal(4.96, 13.6)
    return Structure.from_spacegroup("R-3c", lattice, [metal, "O"], [[0, 0, 0.3475], [0.306, 0, 0.25]])


def spinel():
    places = [[0, 0, 0], [0.625, 0.625, 0.625], [0.38, 0.38, 0.38]]
    return Structure.from_spacegroup("Fd-3m:1", Lattice.cubic(8.39), ["Fe", "Fe", "O"], places)


def triclinic():
    places = [[0.02, 0.1, 0], [0.5, 0.43, 0.52], [0.47, 0.05, 0.4], [0.1, 0.6, 0.45], [0.55, 0.5, 0.03]]
    return Structure(Lattice.from_parameters(3.9, 4.1, 4.3, 85, 97, 93), ["Ba", "Ti", "O", "O", "O"], places)


def disguised(structure, seed, supercell=(1, 1, 1)):
    """The same crystal: repeated, shifted, turned, and with its atoms in another order."""
    random = np.random.default_rng(seed)
    bigger = structure.make_supercell(supercell, in_place=False)
    order = random.permutation(len(bigger))
    lattice = Rotation.random(rng=random).apply(np.array(bigger.lattice.matrix))
    return Structure(
        lattice, [bigger.species[n] for n in order], (bigger.frac_coords + random.random(3))[order] % 1
    )


SUPERCELLS = st.sampled_from([(1, 1, 1), (2, 1, 1), (1, 2, 2), [[1, 1, 0], [0, 1, 0], [0, 1, 2]]])


def planted_record(structure, record_id="planted", energy=-1.0, **settings):
    """Charges follow the electronegativity, and bond values the distance."""
    symbols, neighbours = element_symbols(structure), Neighbours(structure)
    pull = np.array([site.specie.X for site in structure])
    first, second, _, distances = structure.get_neighbor_list(6)
    bonds = (
        Bond(symbols[a], symbols[b], d, 0.5, -30 * np.exp(-d), np.exp(-d) - 0.02, 3 * np.exp(-d))
        for a, b, d in zip(first, second, distances, strict=True)
    )
    potentials = {symbol: symbol for symbol in symbols}
    return Record(
        id=record_id,
        elements=symbols,
        energy=energy * len(structure),
        gap=2.0,
        geometry=neighbours.geometry(),
        settings=Settings(**{"engine": "gpaw", "functional": "PBE", "potentials": potentials} | settings),
        bader=neighbours.charges(pull.mean() - pull),
        ddec=neighbours.ddec((pull.mean() - pull) / 2, pull / 100, pull),
        bonds=bond_shells(bonds),
        shares=Shares(s=0.1, p=0.6, d=0.3, f=0),
    )

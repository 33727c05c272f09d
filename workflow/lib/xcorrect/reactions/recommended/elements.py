"""What the descriptors know of an element, by atomic number."""

import numpy as np
from ase.data.vdw_alvarez import vdw_radii

from xcorrect.reactions.molecule import HEAVIEST

NUMBERS = np.arange(HEAVIEST + 1)
NOBLE_GASES = np.array([2, 10, 18, 36, 54, 86])
FAMILIES = ("hydrogen", "metals", "boron", "carbon", "nitrogen", "oxygen", "halogens", "noble gases")
_TO_NOBLE_GAS = NOBLE_GASES[np.searchsorted(NOBLE_GASES, NUMBERS)] - NUMBERS
FAMILY = np.where(NUMBERS == 1, 0, np.maximum(7 - _TO_NOBLE_GAS, 1))
USUAL_BONDS = np.array([1, 1, 3, 4, 3, 2, 1, 0])[FAMILY]
CONTACT_RADIUS = np.nan_to_num(vdw_radii[NUMBERS], nan=2.0)  # Å
# Pauling's scale. The lightest noble gases have no value on it, and take a middling one.
ELECTRONEGATIVITY = np.array([
    0.00, 2.20, 2.50, 0.98, 1.57, 2.04, 2.55, 3.04, 3.44, 3.98, 2.50, 0.93, 1.31, 1.61, 1.90, 2.19, 2.58,
    3.16, 2.50, 0.82, 1.00, 1.36, 1.54, 1.63, 1.66, 1.55, 1.83, 1.88, 1.91, 1.90, 1.65, 1.81, 2.01, 2.18,
    2.55, 2.96, 3.00, 0.82, 0.95, 1.22, 1.33, 1.60, 2.16, 1.90, 2.20, 2.28, 2.20, 1.93, 1.69, 1.78, 1.96,
    2.05, 2.10, 2.66, 2.60, 0.79, 0.89, 1.10, 1.12, 1.13, 1.14, 1.13, 1.17, 1.20, 1.20, 1.10, 1.22, 1.23,
    1.24, 1.25, 1.10, 1.27, 1.30, 1.50, 2.36, 1.90, 2.20, 2.20, 2.28, 2.54, 2.00, 1.62, 2.33, 2.02, 2.00,
    2.20, 2.20,
])  # fmt: skip

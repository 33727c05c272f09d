"""The columns that models read: the 25 features in table order, with a label and a unit, and some more."""

from typing import NamedTuple


class Description(NamedTuple):
    label: str
    unit: str


DESCRIPTIONS = {
    "icohp_mean": Description("Mean −ICOHP", "eV"),
    "icohp_max": Description("Largest −ICOHP", "eV"),
    "icohp_std": Description("Spread of ICOHP", "eV"),
    "icoop_mean": Description("Mean ICOOP", ""),
    "icoop_max": Description("Largest ICOOP", ""),
    "icoop_std": Description("Spread of ICOOP", ""),
    "icobi_mean": Description("Mean ICOBI", ""),
    "icobi_max": Description("Largest ICOBI", ""),
    "icobi_std": Description("Spread of ICOBI", ""),
    "dos_s": Description("s share of the DOS", ""),
    "dos_p": Description("p share of the DOS", ""),
    "dos_d": Description("d share of the DOS", ""),
    "dos_f": Description("f share of the DOS", ""),
    "number_density": Description("Number density", "atoms/Å³"),
    "band_gap": Description("Band gap", "eV"),
    "coordination": Description("Coordination number", ""),
    "density": Description("Density", "g/cm³"),
    "packing": Description("Packing", "atoms/Å³"),
    "transfer_bader": Description("Bader charge transfer", "e/atom"),
    "transfer_ddec": Description("DDEC6 charge transfer", "e/atom"),
    "polarization_bader": Description("Bader polarization", "e/Å²"),
    "polarization_ddec": Description("DDEC6 polarization", "e/Å²"),
    "dipole": Description("Atomic dipole density", "e/Å²"),
    "ionicity": Description("Ionicity", "e/atom"),
    "pettifor": Description("Mean Pettifor number", ""),
}
FEATURES = tuple(DESCRIPTIONS)

# The optional columns that only the recommended model reads.
ON_DENSITY = tuple(f"dHf_{name}_on_density" for name in ("r2scan", "pbe", "rpbe", "lda"))
STATES = ("element_charge", "element_bond_order", "element_moment", "element_coordination")
PAIR_BONDS = "pair_icobi"
FURTHER = ("level", "dHf_expt_uncertainty", *ON_DENSITY, *STATES, PAIR_BONDS)

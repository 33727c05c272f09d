"""The record of one solid-state calculation: what every route ends in, and all that features may use.

Units are eV, Å and the elementary charge. Per-atom lists follow the order of `Record.elements`.
A part that a calculation cannot give is None, with the reason in `Record.missing`.
"""

from collections import Counter
from typing import Literal, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, model_validator

BOND_CUTOFF = 5.0
DOS_WINDOW = 3.0


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class Settings(Part):
    """How the calculation was made. Energies are comparable only where these agree."""

    engine: str  # "gpaw" or "vasp"
    functional: str  # "PBE", "SCAN", "r2SCAN", or the engine's name for another
    potentials: dict[str, str]  # by element
    hubbard_u: dict[str, float] = {}  # by element, effective
    cutoff: float | None = None
    kgrid: tuple[int, int, int] | None = None
    smearing: float | None = None
    relaxed: bool = False  # by this route, with this functional
    versions: dict[str, str] = {}  # by program

    @property
    def level(self) -> str:
        """What a correction must be validated for, such as "vasp PBE+U"."""
        return f"{self.engine} {self.functional}{'+U' if self.hubbard_u else ''}"


class Geometry(Part):
    volume: float
    coordination: list[int]
    nearest: dict[str, list[float]]  # for each element, every atom's distance to the nearest atom of it


class Charges(Part):
    net: list[float]  # positive for cations
    nearest_opposite: list[float]  # distance to the nearest atom of opposite charge; 0 where there is none


class Ddec(Charges):
    dipoles: list[float]  # length of each atomic dipole, e Å
    bond_orders: list[float] | None  # summed for each atom


class Shell(NamedTuple):
    """The bonds of one element pair at one distance. Values are means a bond, summed over spin."""

    distance: float
    bonds: float  # in the cell, each counted once
    icohp: float | None  # negative when bonding
    icoop: float | None
    icobi: float | None


class Shares(Part):
    """Shares of the projected density of states within DOS_WINDOW of the highest occupied level."""

    s: float
    p: float
    d: float
    f: float


class Magnetism(Part):
    order: Literal["ferromagnetic", "antiferromagnetic", "ferrimagnetic", "nonmagnetic"]
    moments: list[float]  # Bohr magnetons
    tried: dict[str, float | None] = {}  # energy an atom of each starting order; None where it failed

    @classmethod
    def of(cls, moments: list[float], tried: dict[str, float | None]) -> Self:
        """Names the order. Moments under a third of the largest count as induced."""
        largest = max(map(abs, moments))
        main = [moment for moment in moments if abs(moment) > largest / 3]
        if largest < 0.1:
            return cls(order="nonmagnetic", moments=moments, tried=tried)
        if min(main) * max(main) > 0:
            return cls(order="ferromagnetic", moments=moments, tried=tried)
        cancels = abs(sum(main)) < 0.05 * sum(map(abs, main))
        return cls(order="antiferromagnetic" if cancels else "ferrimagnetic", moments=moments, tried=tried)


class Quality(Part):
    """Figures that say how far to trust the record. None where the route does not give one."""

    scf_steps: int | None = None
    scf_retries: int | None = None
    spilling: float | None = None  # fraction of the occupied states outside the basis, in the worse spin
    bader_imbalance: float | None = None  # sum of net charges, an atom
    ddec_imbalance: float | None = None
    bader_spread: float | None = None  # largest difference between equivalent atoms
    ddec_spread: float | None = None
    kgrid_period: float | None = None  # shortest lattice vector of the k-grid's supercell
    cpu_seconds: float | None = None


class Record(Part):
    format: Literal[1] = 1
    id: str
    elements: list[str]
    energy: float | None  # of the cell, at zero smearing
    gap: float | None
    geometry: Geometry
    settings: Settings | None
    bader: Charges | None = None
    ddec: Ddec | None = None
    bonds: dict[str, list[Shell]] | None = None  # by pair such as "Cl-Na", in alphabetical order
    shares: Shares | None = None
    magnetism: Magnetism | None = None
    other_energies: dict[str, float] = {}  # of the cell, by functional, on this density
    quality: Quality = Quality()
    # Keys: energy, gap, bader, ddec, bond_orders, icohp, icoop, icobi, shares.
    missing: dict[str, str] = {}

    @model_validator(mode="after")
    def _one_value_an_atom(self) -> Self:
        columns: list[list[float] | list[int] | None] = [self.geometry.coordination]
        columns += self.geometry.nearest.values()
        for charges in (self.bader, self.ddec):
            columns += [charges.net, charges.nearest_opposite] if charges else []
        columns += [self.ddec.dipoles, self.ddec.bond_orders] if self.ddec else []
        columns += [self.magnetism.moments] if self.magnetism else []
        if not self.elements or any(len(c) != len(self.elements) for c in columns if c is not None):
            raise ValueError("per-atom lists do not match the number of atoms")
        return self

    @property
    def counts(self) -> dict[str, int]:
        return dict(Counter(self.elements))


class Failure(Part):
    """A compound that gave no record."""

    format: Literal[1] = 1
    id: str
    formula: str
    cause: str

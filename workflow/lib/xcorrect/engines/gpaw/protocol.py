"""What the driver and the worker exchange, as JSON. Units are eV and Å."""

from typing import TypedDict

JOB_FILE = "job.json"
RESULT_FILE = "result.json"
FAILURE_FILE = "failure.txt"
BADER_FOLDER = "bader"
CHARGEMOL_FOLDER = "chargemol"


class Cell(TypedDict):
    symbols: list[str]
    lattice: list[list[float]]
    positions: list[list[float]]  # fractional
    moments: list[float]


class Periods(TypedDict):
    """Least period of the k-grid's supercell. Zero stands for the Γ point alone."""

    coarse: float
    wide_gap: float
    narrow_gap: float
    metal: float


class Analysis(TypedDict):
    bond_cutoff: float
    dos_window: float


class Job(TypedDict):
    orders: dict[str, Cell]  # starting magnetic orders; the first has parallel moments, or none
    functional: str
    cutoff: float
    smearing: float
    datasets: dict[str, str]
    periods: Periods
    relax: bool
    fixed_cell: bool
    analysis: Analysis | None  # None for the energy alone


class Projection(TypedDict):
    bonds: list[
        tuple[int, int, float, float, float, float]
    ]  # atoms, distance, ICOHP, ICOOP, ICOBI; both ways
    shares: list[float]  # s, p, d, f
    spilling: float


class Result(TypedDict):
    cell: Cell
    equivalent: list[int]  # the first atom that symmetry relates each to
    energy: float
    gap: float
    other_energies: dict[str, float]
    tried: dict[str, float | None]
    kgrid: tuple[int, int, int]
    kgrid_period: float
    steps: int
    retries: int
    valence: dict[str, float]
    potentials: dict[str, str]
    versions: dict[str, str]
    projection: Projection | None

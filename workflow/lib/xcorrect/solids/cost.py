"""What to ask of a cluster for one calculation. These are generous starting points, which retries raise."""

import math
from typing import NamedTuple


class Cost(NamedTuple):
    """Of one program, for a cell of REFERENCE_ATOMS with PBE."""

    core_minutes: float
    megabytes: float  # shared among the cores
    megabytes_a_core: float
    least_cores: int
    atoms_a_core: float


REFERENCE_ATOMS = 20
COSTS = {
    "gpaw": Cost(20, 2000, 600, 1, 10),
    "vasp": Cost(600, 6000, 500, 4, 1),
    "lobster": Cost(240, 8000, 100, 2, 4),
    "charges": Cost(20, 2000, 0, 1, math.inf),
}
META_GGA = 4
RELAXATION = 10
SHORTEST, LONGEST = 20, 48 * 60  # minutes at the first attempt
BASE_MEGABYTES = 1500
SMALL_CELL = 10  # atoms; GPAW is done with it sooner than a cluster starts a job


def cores(program: str, atoms: int, most: int) -> int:
    """A power of two, which divides bands and k-points best."""
    cost = COSTS[program]
    wanted = max(cost.least_cores, atoms / cost.atoms_a_core)
    return min(most, 1 << int(math.log2(wanted)))


def megabytes(program: str, atoms: int, threads: int, attempt: int) -> int:
    # Bands and plane waves each grow with the cell, and the k-points fall, until one is left.
    cost = COSTS[program]
    shared = cost.megabytes * (atoms / REFERENCE_ATOMS) ** 1.5
    return math.ceil((BASE_MEGABYTES + shared + cost.megabytes_a_core * threads) * 1.5 ** (attempt - 1))


def minutes(
    program: str, atoms: int, threads: int, attempt: int, *, meta: bool = False, relax: bool = False
) -> int:
    work = COSTS[program].core_minutes * (atoms / REFERENCE_ATOMS) ** 2
    first = (SHORTEST + work / threads) * (META_GGA if meta else 1) * (RELAXATION if relax else 1)
    return math.ceil(min(first, LONGEST)) << (attempt - 1)


def gpaw_launcher(threads: int) -> list[str]:
    """GPAW's own Open MPI, on one node. The cores are ours already, whatever it thinks of the slots."""
    options = ["--oversubscribe", "--bind-to", "none", "--allow-run-as-root"]
    return ["mpirun", *options, "-np", str(threads)] if threads > 1 else []

"""The densities that bader and Chargemol read, in VASP's format.

GPAW's own all-electron density is too far from the right number of electrons for Chargemol. So three
are made: the valence density as it is (AECCAR2), the frozen core (AECCAR0), and a valence density
with its peaks flattened and each atom's charge exact on the grid (CHGCAR).
"""

import itertools
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from ase import Atoms
from ase.units import Bohr
from gpaw.fftw import get_efficient_fft_size
from gpaw.new.calculation import DFT
from gpaw.sphere.spherical_harmonics import Y
from scipy.signal import resample

from xcorrect.engines.gpaw.protocol import BADER_FOLDER, CHARGEMOL_FOLDER
from xcorrect.engines.gpaw.worker.atomic import Reals

# Edges of a cube of one voxel's volume, in bohr. Chargemol allows 0.2504 at most.
BADER_SPACING = 0.085 / Bohr
CHARGEMOL_SPACING = 0.25
# Chargemol's limit on the electrons in one voxel of CHGCAR.
MOST_IN_A_VOXEL = 0.03


class Densities(NamedTuple):
    core: Reals
    valence: Reals
    flattened: list[Reals]  # the total, and the magnetisation if there is one


def write_densities(dft: DFT, folder: Path) -> None:
    density = dft.density
    smooth_sR = density.nt_sR.new(data=density.nt_sR.data - density.nct_R.data).gather()
    D_asii = density.D_asii.gather(broadcast=True, copy=True)
    if dft.comm.rank > 0:
        return
    grids = _densities(dft, smooth_sR.data, D_asii, CHARGEMOL_SPACING, 2)
    for name, blocks in (
        ("AECCAR0", [grids.core]),
        ("AECCAR2", [grids.valence]),
        ("CHGCAR", grids.flattened),
    ):
        _write(folder / CHARGEMOL_FOLDER / name, dft.atoms, blocks)
    grids = _densities(dft, smooth_sR.data, D_asii, BADER_SPACING, 4)
    _write(folder / BADER_FOLDER / "CHGCAR", dft.atoms, grids.flattened[:1])
    _write(folder / BADER_FOLDER / "CHGCAR_sum", dft.atoms, [grids.core + grids.valence])


def _densities(dft: DFT, smooth_sR: Reals, D_asii: Any, spacing: float, divisor: int) -> Densities:
    cell_cv = dft.atoms.cell.array / Bohr
    shape = _grid_shape(cell_cv, spacing, divisor)
    voxel = abs(np.linalg.det(cell_cv)) / np.prod(shape)
    signs_xs = np.array([[1, 1], [1, -1]])[: len(smooth_sR), : len(smooth_sR)]
    smooth_xR = np.tensordot(signs_xs, smooth_sR, 1)
    for axis, size in enumerate(shape, start=1):
        smooth_xR = resample(smooth_xR, size, axis=axis)
    smooth_xR = smooth_xR.reshape(len(signs_xs), -1)
    core_R, valence_R, flattened_xR = np.zeros(smooth_xR.shape[1]), smooth_xR[0].copy(), smooth_xR.copy()
    for atom, (setup, relpos_c) in enumerate(zip(dft.setups, dft.relpos_ac, strict=True)):
        data = setup.data
        reach = data.rgd.r_g[np.flatnonzero(data.nc_g > 1e-5).max(initial=1)]
        places, vectors = _sphere(cell_cv, shape, relpos_c, reach)
        core = np.interp(np.linalg.norm(vectors, axis=1), data.rgd.r_g, data.nc_g) / (4 * np.pi) ** 0.5
        np.add.at(core_R, places, core)

        places, vectors = _sphere(cell_cv, shape, relpos_c, max(data.rcut_j))
        D_xii = np.tensordot(signs_xs, D_asii[atom], 1)
        on_site_xp = _on_site(data, D_xii, vectors)
        np.add.at(valence_R, places, on_site_xp[0])
        ceiling = MOST_IN_A_VOXEL / voxel
        on_site_xp *= ceiling / np.maximum(smooth_xR[0, places] + on_site_xp[0], ceiling)
        bump = np.exp(-9 * (vectors**2).sum(axis=1) / max(data.rcut_j) ** 2)
        lost_x = (D_xii * setup.dO_ii).sum(axis=(1, 2)) / voxel - on_site_xp.sum(axis=1)
        for flattened_R, on_site_p, lost in zip(flattened_xR, on_site_xp, lost_x, strict=True):
            np.add.at(flattened_R, places, on_site_p + lost * bump / bump.sum())
    return Densities(core_R.reshape(shape), valence_R.reshape(shape), list(flattened_xR.reshape(-1, *shape)))


def _grid_shape(cell_cv: Reals, spacing: float, divisor: int) -> list[int]:
    """Equal steps along the three edges, so that equal edges stay equivalent."""
    lengths = np.linalg.norm(cell_cv, axis=1)
    step = spacing * (lengths.prod() / abs(np.linalg.det(cell_cv))) ** (1 / 3)
    return [get_efficient_fft_size(int(np.ceil(length / step)), divisor) for length in lengths]


def _sphere(cell_cv: Reals, shape: Sequence[int], centre_c: Reals, radius: float) -> tuple[Any, Reals]:
    """The grid points near an atom: their flat indices, and their vectors from it."""
    reach_c = radius * np.linalg.norm(np.linalg.inv(cell_cv), axis=0)
    steps = [
        np.arange(np.ceil((centre - reach) * size), np.floor((centre + reach) * size) + 1).astype(int)
        for centre, reach, size in zip(centre_c, reach_c, shape, strict=True)
    ]
    a, b, c = (np.outer(steps[i] / shape[i] - centre_c[i], cell_cv[i]) for i in range(3))
    vectors = a[:, None, None] + b[:, None] + c
    inside = np.nonzero(np.vecdot(vectors, vectors) <= radius**2)
    indices = tuple(steps[i][inside[i]] for i in range(3))
    return np.ravel_multi_index(indices, tuple(shape), mode="wrap"), vectors[inside]


def _on_site(data: Any, D_xii: Reals, vectors: Reals) -> Reals:
    """The all-electron less the pseudo density of one atom's partial waves."""
    distances = np.linalg.norm(vectors, axis=1)
    directions = vectors.T / np.maximum(distances, 1e-12)
    harmonics = [Y(index, *directions) for index in range((max(data.l_j) + 1) ** 2)]

    def density(waves_jg: Sequence[Reals]) -> Reals:
        radials = (
            (ell, np.interp(distances, data.rgd.r_g, wave_g))
            for ell, wave_g in zip(data.l_j, waves_jg, strict=True)
        )
        waves_ip = np.array([f * harmonics[ell**2 + m] for ell, f in radials for m in range(2 * ell + 1)])
        values: Reals = (D_xii @ waves_ip * waves_ip).sum(axis=1)
        return values

    return density(data.phi_jg) - density(data.phit_jg)


def _write(path: Path, atoms: Atoms, blocks: Sequence[Reals]) -> None:
    """ASE's and pymatgen's writers take longer over this than the SCF of a small cell."""
    path.parent.mkdir(exist_ok=True)
    runs = [(symbol, len(list(run))) for symbol, run in itertools.groupby(atoms.get_chemical_symbols())]
    with path.open("w") as file:
        file.write("density\n   1.00000000000000\n")
        file.writelines(" {:12.6f}{:12.6f}{:12.6f}\n".format(*vector) for vector in atoms.cell.array)
        file.writelines("".join(f"{run[part]:>5}" for run in runs) + "\n" for part in (0, 1))
        file.write("Direct\n")
        file.writelines("{:10.6f}{:10.6f}{:10.6f}\n".format(*place) for place in atoms.get_scaled_positions())
        for block in blocks:
            file.write("\n{:5d}{:5d}{:5d}\n".format(*block.shape))
            file.writelines(_lines(block.ravel(order="F") * atoms.get_volume() / Bohr**3))


def _lines(values: Reals) -> Iterator[str]:
    for start in range(0, len(values), 100_000):
        chunk = values[start : start + 100_000].tolist()
        rows, rest = divmod(len(chunk), 5)
        yield ((" %.5E" * 5 + "\n") * rows + " %.5E" * rest + "\n" * bool(rest)) % tuple(chunk)

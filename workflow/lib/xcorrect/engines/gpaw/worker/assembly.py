"""Putting one GPAW calculation together, with the fast solver and an earlier density to start from."""

from typing import Any, NamedTuple

import numpy as np
from ase import Atoms
from gpaw import fftw
from gpaw.dft import Parameters
from gpaw.new.calculation import DFT
from gpaw.new.logger import Logger
from gpaw.new.pwfd.ibzwfs import PWFDIBZWaveFunctions

from xcorrect.engines.gpaw.worker.eigensolver import BlockDavidson
from xcorrect.engines.gpaw.worker.equivalent import SharedCorrection
from xcorrect.engines.gpaw.worker.symmetry import inversion_centre
from xcorrect.engines.gpaw.worker.waves import FastWaveFunctions

# GPAW's remaining transforms are too few to repay the timing of plans.
fftw.FFTWPlans._overwrite_flags = fftw.ESTIMATE


class Start(NamedTuple):
    """From a calculation of the same atoms, in the same or a nearby cell."""

    density: Any
    waves: Any = None  # used if their k-points and bands fit


def assemble(atoms: Atoms, parameters: Parameters, log: Logger, start: Start | None, fast: bool) -> DFT:
    """An unconverged calculation."""
    builder = parameters.dft_component_builder(atoms, log=log, comm=log.comm)
    # The fast solver shares out k-points and spins only.
    fast = fast and builder.communicators["K"].size == 1
    scf_loop = builder.create_scf_loop()
    pot_calc = builder.create_potential_calculator()
    pot_calc.xc.calculate_paw_correction = SharedCorrection(
        pot_calc.xc, builder.ibz.symmetries, builder.setups
    )
    basis = builder.create_basis_set()
    density = builder.density_from_superposition(basis)
    density.normalize(pot_calc.charge)
    density.free_atoms_sR = density.nt_sR.data.copy()
    if start is not None:
        _copy_density(start.density, density)
    density.normalize(pot_calc.charge)
    potential, energies, _ = pot_calc.calculate(density, kpt_band_comm=builder.communicators["D"])
    if fast:
        scf_loop.eigensolver = BlockDavidson(tolerance=parameters.convergence["density"] ** 2 / 50)
        ibzwfs = _empty_waves(builder)
        if start is not None and start.waves is not None:
            _copy_waves(start.waves, ibzwfs)
    else:
        ibzwfs = builder.create_ibz_wave_functions(basis, potential)
        ibzwfs.calculate_occs(scf_loop.occ_calc, density.nvalence)
    ibzwfs.summary(log)
    components = ibzwfs, density, potential, builder.setups, scf_loop, pot_calc, log, parameters, energies
    return DFT.from_components(atoms, *components, converge=False)


def _copy_density(source: Any, target: Any) -> None:
    """Carry over how the density differs from that of free atoms, which follows the atoms as they move."""
    pairs = [(source.nt_sR, source.free_atoms_sR, target.nt_sR)]
    if source.taut_sR is not None and target.taut_sR is not None:
        pairs.append((source.taut_sR, source.tauct_R.data, target.taut_sR))
    for old, free, new in pairs:
        difference = old.new(data=old.data - free).gather()
        scaled = new.new()
        scale = old.desc.volume / new.desc.volume
        scaled.scatter_from(None if difference is None else _spins(difference.data, target) * scale)
        new.data += scaled.data
    everywhere = source.D_asii.gather(broadcast=True, copy=True)
    for atom, D_sii in target.D_asii.items():
        D_sii[:] = _spins(everywhere[atom], target)


def _spins(values: Any, target: Any) -> Any:
    """Both spins added up, where the moments have vanished and the new calculation has none."""
    return values if len(values) == target.ncomponents else values.sum(axis=0, keepdims=True)


def _copy_waves(source: Any, target: Any) -> None:
    if source.nbands == target.nbands and np.array_equal(source.ibz.kpt_kc, target.ibz.kpt_kc):
        for old, new in zip(source, target, strict=True):
            if isinstance(old, FastWaveFunctions):  # GPAW's own waves are not real about the centre
                new.psit_nX.data[:] = old.psit_nX.morph(new.psit_nX.desc).data
                new.is_empty = False


def _empty_waves(builder: Any) -> PWFDIBZWaveFunctions:
    communicators = builder.communicators
    plane_waves: dict[int, Any] = {}
    centre_c = inversion_centre(builder.ibz.symmetries)

    def create(spin: int, q: int, k: int, kpt_c: Any, weight: float) -> FastWaveFunctions:
        if k not in plane_waves:
            plane_waves[k] = builder.wf_desc.new(kpt=kpt_c)
        wfs = FastWaveFunctions(
            plane_waves[k].empty(builder.nbands),
            spin=spin,
            q=q,
            k=k,
            weight=weight,
            setups=builder.setups,
            relpos_ac=builder.relpos_ac,
            atomdist=builder.atomdist,
            domain_band_comm=communicators["K"],
            ncomponents=builder.ncomponents,
        )
        wfs.grid_shape = tuple(np.asarray(builder.grid.size_c).tolist())
        wfs.centre_c = centre_c
        return wfs

    return PWFDIBZWaveFunctions.create(
        ibz=builder.ibz,
        ncomponents=builder.ncomponents,
        create_wfs_func=create,
        kpt_comm=communicators["k"],
        kpt_band_comm=communicators["D"],
        comm=communicators["w"],
    )

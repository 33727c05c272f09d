"""The seven energy terms from PySCF, with D3(BJ), in the convention of ORCA's output."""

import math
from typing import Any

import numpy as np
from ase.data import chemical_symbols

from xcorrect.errors import CalculationError, InputError, MissingProgramError
from xcorrect.reactions.levels import TERMS, Level
from xcorrect.reactions.molecule import Molecule
from xcorrect.reactions.record import Record

try:
    import pyscf
    from dftd3.interface import DispersionModel, RationalDampingParam
    from pyscf import dft, gto

    from xcorrect.engines.pyscf_basis import core_potentials, orbital_basis
    from xcorrect.engines.pyscf_grid import CachedIntegrator
except ModuleNotFoundError as error:
    raise MissingProgramError(
        f"Computing molecules needs {error.name}. In xcorrect's checkout, run `pip install '.[molecules]'`."
    ) from None

# The fraction of exact exchange, and the GGA or meta-GGA that gives the rest and the correlation.
RECIPES = {"PBE": (0.0, "PBE"), "PBE0": (0.25, "PBE"), "TPSS": (0.0, "TPSS"), "TPSSh": (0.1, "TPSS")}
# As in ORCA, the iterations use a coarser grid than the final energy, whose error is then of second order.
SCF_GRID, FINAL_GRID = 1, 3
# The single terms are of first order in this, unlike the total.
ORBITAL_GRADIENT = 3e-5
NEAR_CONVERGENCE = 0.1
TRANSITION_METALS = {*chemical_symbols[21:31], *chemical_symbols[39:49], *chemical_symbols[72:81]}


def compute(molecule: Molecule, level: Level, max_cycles: int = 50, memory_mb: int = 2000) -> Record:
    """A single point: restricted for a singlet, otherwise unrestricted."""
    mol = _build(molecule, level.basis, memory_mb)
    terms = dict.fromkeys(TERMS, 0.0) | {"nuclear_repulsion": mol.energy_nuc()}
    if mol.nelectron:
        terms |= _electronic_terms(_converge(mol, level.functional, max_cycles), level.functional)
    damping = RationalDampingParam(method=level.functional.lower(), atm=False)
    dispersion = DispersionModel(molecule.numbers, mol.atom_coords()).get_dispersion(damping, grad=False)
    terms = {
        name: round(float(value), 9) for name, value in (terms | {"dispersion": dispersion["energy"]}).items()
    }
    return Record(
        molecule.fingerprint,
        molecule.formula,
        molecule.charge,
        molecule.multiplicity,
        *level,
        engine=f"PySCF {pyscf.__version__}",
        total=round(math.fsum(terms.values()), 9),
        terms=terms,
    )


def _build(molecule: Molecule, basis: str, memory_mb: int) -> Any:
    symbols = molecule.symbols
    mol = gto.M(
        atom=list(zip(symbols, molecule.positions, strict=True)),
        basis={symbol: orbital_basis(basis, symbol) for symbol in set(symbols)},
        ecp=core_potentials(symbols),
        charge=molecule.charge,
        spin=molecule.multiplicity - 1,
        max_memory=memory_mb,
        verbose=0,
    )
    if max(mol.nelec) > mol.nao:
        raise InputError(f"{basis} has too few functions for the electrons of this charge and multiplicity")
    return mol


def _converge(mol: Any, functional: str, max_cycles: int) -> Any:
    exact, semilocal = RECIPES[functional]
    xc = f"{exact}*HF + {1 - exact}*{semilocal}, {semilocal}"
    auxiliary = "def2-universal-jkfit" if exact else "def2-universal-jfit"
    scf = (dft.UKS if mol.spin else dft.RKS)(mol, xc=xc).density_fit(auxbasis=auxiliary)
    scf.chkfile = None
    scf.with_df.build()  # else a GGA computes the three-centre integrals twice in each iteration
    scf.grids.level = SCF_GRID
    scf.grids.build(with_non0tab=True)
    if semilocal == "PBE" and CachedIntegrator.megabytes(mol, scf.grids) < mol.max_memory:
        scf._numint = CachedIntegrator(mol, scf.grids)
    scf.conv_check, scf.diis_space, scf.max_cycle = False, 12, max_cycles
    # Plain DIIS is the quickest, but around a transition metal it sends charge to and fro.
    has_metal = any(mol.atom_pure_symbol(atom) in TRANSITION_METALS for atom in range(mol.natm))
    if not has_metal and _iterate(scf, scf.get_init_guess(), ORBITAL_GRADIENT):
        return scf
    _iterate(scf, scf.get_init_guess(), NEAR_CONVERGENCE, diis=pyscf.scf.ADIIS)
    if _iterate(scf, scf.make_rdm1(), ORBITAL_GRADIENT, level_shift=0.1):
        return scf
    # With no gap the occupations keep swapping, and only direct minimisation helps.
    scf.damp, scf.diis_start_cycle = 0.7, 10
    _iterate(scf, scf.get_init_guess(), NEAR_CONVERGENCE / 10, level_shift=0.5)
    scf._numint, scf.check_convergence = dft.numint.NumInt(), None  # it compares energies: double precision
    scf.level_shift, scf.conv_tol, scf.conv_tol_grad = 0, 1e-8, ORBITAL_GRADIENT
    second_order = scf.newton()
    second_order.kernel(scf.mo_coeff, scf.mo_occ)
    if not second_order.converged:
        raise CalculationError(f"the SCF did not converge in three attempts of up to {max_cycles} cycles")
    return second_order


def _iterate(scf: Any, start: np.ndarray, gradient: float, diis: Any = None, level_shift: float = 0) -> bool:
    scf.DIIS, scf.level_shift = diis or pyscf.scf.CDIIS, level_shift
    scf.check_convergence = lambda state: state["norm_gorb"] < gradient
    scf.kernel(start)
    return bool(scf.converged)


def _electronic_terms(scf: Any, functional: str) -> dict[str, float]:
    mol = scf.mol
    exact, semilocal = RECIPES[functional]
    density = scf.make_rdm1()
    spins = np.asarray(density) if mol.spin else np.array([density / 2] * 2)
    both = spins.sum(axis=0)
    kinetic = np.vdot(mol.intor_symmetric("int1e_kin"), both)
    # ORCA's E(X) leaves out exact exchange, so the paper's Coulomb term holds it.
    coulomb = np.vdot(scf.get_j(mol, both), both) / 2
    if exact:
        coulomb -= exact * np.vdot(scf.get_k(mol, spins), spins) / 2
    exchange, correlation = _semilocal_energies(scf, semilocal)
    return {
        "kinetic": kinetic,
        "electron_nuclear": np.vdot(scf.get_hcore(), both) - kinetic,
        "coulomb": coulomb,
        "exchange": (1 - exact) * exchange,
        "correlation": correlation,
    }


def _semilocal_energies(scf: Any, semilocal: str) -> np.ndarray:
    mol, integrator = scf.mol, dft.numint.NumInt()
    grids = dft.Grids(mol)
    grids.level = FINAL_GRID
    kind = dft.libxc.xc_type(semilocal)
    channels = list(zip(scf.mo_coeff, scf.mo_occ, strict=True)) if mol.spin else [(scf.mo_coeff, scf.mo_occ)]
    energies = np.zeros(2)
    for functions, mask, weights, _ in integrator.block_loop(mol, grids, deriv=1, blksize=56 * 20):
        rho = np.array(
            [integrator.eval_rho2(mol, functions, *channel, mask, kind, False) for channel in channels]
        )
        for part, xc in enumerate((f"{semilocal},", f",{semilocal}")):
            per_electron = integrator.eval_xc_eff(xc, rho if mol.spin else rho[0], deriv=0, xctype=kind)[0]
            energies[part] += (rho[:, 0].sum(axis=0) * weights) @ per_electron
    return energies

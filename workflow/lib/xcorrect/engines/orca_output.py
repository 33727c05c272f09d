"""Reading the energy terms from the output of ORCA 4, 5 or 6."""

import gzip
import re
import zlib
from pathlib import Path

from xcorrect.errors import CalculationError, InputError, XcorrectError
from xcorrect.reactions.levels import DISPERSION, Level
from xcorrect.reactions.molecule import Molecule
from xcorrect.reactions.record import Record

LARGEST_OUTPUT = 500_000_000  # characters
NUMBER = r"(-?\d+\.\d+)"
ROUNDING = 1e-6  # hartree
# ORCA 6 adds the last exchange integration to the total but not to the components.
LATE_EXCHANGE = 5e-3  # hartree
# By exchange, correlation and the fraction of exact exchange.
FUNCTIONALS = {("PBE", "PBE", 0): "PBE", ("PBE", "PBE", 0.25): "PBE0"}
FUNCTIONALS |= {("TPSS", "TPSS", 0): "TPSS", ("TPSS", "TPSS", 0.1): "TPSSh"}
SECOND_JOB = r"JOB NUMBER +2|COMPOUND JOB +2|SURFACE SCAN STEP +2"
DISPERSION_MARKS = {"USING Becke-Johnson damping": DISPERSION, "USING zero damping": "D3(0)", "DFTD4": "D4"}
EXTRA_MARKS = {
    "gCP": r"\ngCP(\+bas)? correction",
    "solvation": r"\n(CPCM Dielectric|CPCM SOLVATION MODEL)",
    "a relativistic Hamiltonian": r"\n\| *\d+> *![^\n#]*\b(?i:ZORA|DKH2?|X2C)\b",
    "basis sets for single elements": r"\n\| *\d+>[^\n#]*\b(?i:NewGTO|AddGTO|NewECP|DelECP)\b",
    "its own dispersion parameters": r"\n\| *\d+>[^\n#]*\b(?i:ABC|D3S6|D3S8|D3A1|D3A2)\b",
    "an external field or charges": r"\n\| *\d+>[^\n#]*\b(?i:EField|pointcharges)\b",
}


def terms_from_components(
    *,
    nuclear: float,
    one_electron: float,
    two_electron: float,
    kinetic: float,
    exchange: float,
    correlation: float,
    dispersion: float,
) -> dict[str, float]:
    """The authors' convention. ORCA's E(X) leaves out exact exchange, which so stays in `coulomb`."""
    return {
        "kinetic": kinetic,
        "nuclear_repulsion": nuclear,
        "electron_nuclear": one_electron - kinetic,
        "coulomb": two_electron - exchange - correlation,
        "exchange": exchange,
        "correlation": correlation,
        "dispersion": dispersion,
    }


def read_orca(path: Path) -> tuple[Molecule, Record]:
    """The last single point of a run that ended normally. The file may be gzipped."""
    try:
        opener = gzip.open if path.suffix.lower() == ".gz" else open
        with opener(path, "rt", encoding="utf-8", errors="replace") as file:
            text = file.read(LARGEST_OUTPUT)
        if len(text) == LARGEST_OUTPUT:
            raise InputError(f"is larger than {LARGEST_OUTPUT // 10**6} MB")
        return _parse(text)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{path}: {getattr(error, 'strerror', None) or error}") from None
    except XcorrectError as error:
        raise type(error)(f"{path}: {error}") from None


def _parse(text: str) -> tuple[Molecule, Record]:
    version = re.search(r"Program Version (\S+)", text)
    if version is None:
        raise InputError("is not an ORCA output in UTF-8")
    before, _, block = text.rpartition("\nTOTAL SCF ENERGY")
    _require_success(text, block if before else "")
    if not version[1].startswith(("4.", "5.", "6.")):
        raise InputError(f"is from ORCA {version[1]}, and only ORCA 4, 5 and 6 are read")
    if len(re.findall("Program Version.*RELEASE", text)) > 1 or re.search(SECOND_JOB, text):
        raise InputError("holds several jobs or a scan; give one output for each molecule")
    if "\nE(X)" not in block:
        raise InputError("has no E(X) and E(C), so it is not a DFT calculation")

    def value(label: str, default: float | None = None) -> float:
        found = re.search(rf"\n{label} *:? +{NUMBER}", block)
        if found is None and default is None:
            raise CalculationError(f"the last SCF lacks the line {label!r}")
        return float(found[1]) if found else default or 0.0

    nuclear, one, two = value("Nuclear Repulsion"), value("One Electron Energy"), value("Two Electron Energy")
    scf_total, dispersion = value("Total Energy"), value("Dispersion correction", 0.0)
    total = float(re.findall(rf"\nFINAL SINGLE POINT ENERGY +{NUMBER}", block)[-1])
    extras = [name for name, mark in EXTRA_MARKS.items() if re.search(mark, text)]
    other = value(r"gCP(?:\+bas)? correction", 0.0)
    if abs(gap := total - scf_total - dispersion - other) > ROUNDING and "solvation" not in extras:
        raise CalculationError(
            f"the final energy differs from the last listed SCF by {gap:.2g} hartree. It belongs to another "
            "geometry or an excited state, or holds a further part such as MP2; run a DFT single point"
        )
    if "solvation" not in extras:
        if abs(late := scf_total - nuclear - one - two) > LATE_EXCHANGE:
            raise CalculationError(f"the components miss the SCF energy by {late:.2g} hartree")
        two += late
    terms = terms_from_components(
        nuclear=nuclear,
        one_electron=one,
        two_electron=two,
        kinetic=value("Kinetic Energy"),
        exchange=value(r"E\(X\)"),
        correlation=value(r"E\(C\)"),
        dispersion=dispersion,
    )
    molecule = _molecule(before)
    model = next((name for mark, name in DISPERSION_MARKS.items() if mark in text), "unknown")
    return molecule, Record(
        molecule.fingerprint,
        molecule.formula,
        molecule.charge,
        molecule.multiplicity,
        *_level(before),
        engine=f"ORCA {version[1]}",
        total=total,
        terms=terms,
        other=round(total - sum(terms.values()), 9),
        dispersion_model=model if model != "unknown" or dispersion else "none",
        extras=", ".join(extras),
    )


def _require_success(text: str, last_scf: str) -> None:
    """A final energy and a normal end do not prove convergence, and the exit status proves nothing."""
    failed = max(text.rfind("SCF NOT CONVERGED"), text.rfind("SCF not fully converged"))
    if failed > text.rfind("SCF CONVERGED AFTER"):
        raise CalculationError("the SCF did not converge")
    if "ORCA TERMINATED NORMALLY" not in text[text.rfind("FINAL SINGLE POINT ENERGY") + 1 :]:
        raise CalculationError("ORCA did not terminate normally: the run failed, or the file is cut short")
    if "The optimization did not converge" in text:
        raise CalculationError("the geometry optimisation did not converge")
    if "\nFINAL SINGLE POINT ENERGY" not in last_scf:
        raise InputError("has no SCF energy with its components; run ORCA with its normal print level")


def _setting(text: str, label: str) -> str | None:
    found = re.findall(rf"{label} *\.{{3,}} *(\S+)", text)
    return found[-1] if found else None


def _level(text: str) -> Level:
    exchange = _setting(text, "Exchange Functional +Exchange") or "?"
    correlation = _setting(text, "Correlation Functional +Correlation") or "?"
    exact = float(_setting(text, "Fraction HF Exchange +ScalHFX") or 0)
    functional = FUNCTIONALS.get((exchange, correlation, exact), "")
    # revPBE is printed as PBE with another kappa.
    if not functional or abs(float(_setting(text, "PBE kappa parameter +XKappa") or 0.804) - 0.804) > 1e-3:
        parts = dict.fromkeys((exchange, correlation))
        functional = f"{'+'.join(parts)} ({exact:.1%} exact exchange)"
    basis = re.search(r"Your calculation utilizes the basis: *(\S+)", text)
    return Level.spelled(functional, basis[1] if basis else "unknown")


def _molecule(text: str) -> Molecule:
    table = text.rpartition("CARTESIAN COORDINATES (ANGSTROEM)")[2].partition("\n\n")[0]
    rows = re.findall(rf"^ *(\S+) +{NUMBER} +{NUMBER} +{NUMBER} *$", table, re.MULTILINE)
    charge, multiplicity = _setting(text, "Total Charge +Charge"), _setting(text, "Multiplicity +Mult")
    if not rows or charge is None or multiplicity is None:
        raise InputError("lacks the coordinates, charge or multiplicity")
    if any(not row[0].isalpha() for row in rows):
        raise InputError("has ghost atoms or point charges, which are not supported")
    return Molecule.build([row[0] for row in rows], [row[1:] for row in rows], int(charge), int(multiplicity))

"""Levels of theory, and the names of the energy terms. Light enough for the Snakefile to import."""

from typing import NamedTuple

from xcorrect.errors import InputError

FUNCTIONALS = ("PBE", "PBE0", "TPSS", "TPSSh")
BASES = ("MINIX", "def2-SVP", "def2-TZVP", "def2-QZVP")
# Dispersion is last because the linear models weight all the others.
TERMS = (
    "kinetic",
    "nuclear_repulsion",
    "electron_nuclear",
    "coulomb",
    "exchange",
    "correlation",
    "dispersion",
)
KCAL_PER_HARTREE = 627.5094740631
DISPERSION = "D3(BJ)"


class Level(NamedTuple):
    functional: str
    basis: str

    def __str__(self) -> str:
        return f"{self.functional}/{self.basis}"

    @property
    def slug(self) -> str:
        """The level as part of a file name."""
        return f"{self.functional}_{self.basis}"

    @classmethod
    def spelled(cls, functional: str, basis: str) -> "Level":
        """Any level, in our spelling where we know its parts."""
        known = {name.lower(): name for name in FUNCTIONALS + BASES}
        return cls(*(known.get(part.strip().lower(), part.strip()) for part in (functional, basis)))

    @classmethod
    def parse(cls, text: str) -> "Level":
        """A level that the engines can compute, from `PBE/def2-SVP` or its slug, in any letter case."""
        functional, _, basis = text.replace("_", "/").partition("/")
        level = cls.spelled(functional, basis)
        if level.functional not in FUNCTIONALS or level.basis not in BASES:
            raise InputError(
                f"{text!r} is not a level. Write functional/basis, with one of {', '.join(FUNCTIONALS)} "
                f"and one of {', '.join(BASES)}."
            )
        return level


# The levels of the authors' GMTKN55 terms, and those of the terms that we store.
PAPER_DATA_LEVELS = tuple(Level(functional, basis) for functional in FUNCTIONALS for basis in BASES[:3])
STORED_LEVELS = PAPER_DATA_LEVELS[:2]
DEFAULT_LEVEL = Level("PBE", "def2-SVP")
CHECKED_LEVELS = (*PAPER_DATA_LEVELS, Level("PBE", "def2-QZVP"), Level("PBE0", "def2-QZVP"))

MODEL_NAMES = {
    "dft": "DFT",
    "lr_full": "LR(FULL)",
    "lr_superset": "LR(superset)",
    "rf_lr": "RF/LR",
    "recommended": "Recommended",
}

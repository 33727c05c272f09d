"""Learn, explain and correct the errors of cheap DFT."""

from importlib import import_module
from typing import Any

# Imported on use, since the Snakefile and GPAW's worker import this package too.
_PUBLIC = {
    "predict_solids": "solids.recommended.prediction",
    "predict_reactions": "reactions.recommended.prediction",
}


def __getattr__(name: str) -> Any:
    if name not in _PUBLIC:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_PUBLIC[name]}"), name)

"""Where the records that ship with the project are."""

from pathlib import Path

from xcorrect.paths import RESOURCES

STORE = RESOURCES / "solids"


def compounds_file(functional: str, store: Path = STORE) -> Path:
    return store / functional / "compounds.jsonl"


def elements_file(functional: str, store: Path = STORE) -> Path:
    return store / functional / "elements.jsonl"


def embedded_functionals() -> list[str]:
    return sorted(folder.name for folder in STORE.iterdir() if compounds_file(folder.name).is_file())

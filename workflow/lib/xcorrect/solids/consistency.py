"""Energies are subtracted only where they were computed alike."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from xcorrect.errors import InputError
from xcorrect.solids.record import Record

EXAMPLES = 3


def require_comparable(records: Iterable[Record]) -> None:
    """Refuses a mix of engines, functionals, potentials or +U, and names who has which."""
    users: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for record in records:
        for setting, value in _choices(record):
            users[setting][value].append(record.id)
    mixed = {setting: values for setting, values in users.items() if len(values) > 1}
    if "engine" in mixed:  # all potentials then differ too
        mixed = {"engine": mixed["engine"]}
    if mixed:
        differences = (_difference(setting, values) for setting, values in mixed.items())
        raise InputError(f"these energies cannot be compared: {'; '.join(differences)}")


def cutoff_warning(records: Iterable[Record]) -> str | None:
    """Mixed cutoffs are common in real data and harmless once converged, so they are only pointed out."""
    users: dict[str, list[str]] = defaultdict(list)
    for record in records:
        if record.settings and record.settings.cutoff:
            users[f"{record.settings.cutoff:g} eV"].append(record.id)
    return _difference("plane-wave cutoff", users) if len(users) > 1 else None


def _difference(setting: str, users: Mapping[str, list[str]]) -> str:
    return f"the {setting} is {' but '.join(f'{value} in {_some(ids)}' for value, ids in users.items())}"


def _choices(record: Record) -> Iterator[tuple[str, str]]:
    settings = record.settings
    if settings is None:
        return
    yield "engine", settings.engine
    yield "functional", settings.functional
    for element in record.counts:
        yield f"+U on {element}", f"{settings.hubbard_u.get(element, 0.0):g} eV"
        if element in settings.potentials:
            yield f"potential of {element}", settings.potentials[element]


def _some(ids: list[str]) -> str:
    more = f" and {len(ids) - EXAMPLES} more" if len(ids) > EXAMPLES else ""
    return ", ".join(ids[:EXAMPLES]) + more

"""The geometries that go with a set's table of terms."""

from collections.abc import Mapping
from typing import Any

from xcorrect.reactions.built_in import built_in_set
from xcorrect.reactions.plan import user_plans
from xcorrect.reactions.recommended.prediction import Molecules, molecules_by_reaction


def set_molecules(
    name: str, source: str | None, entry: Mapping[str, Any] | None = None
) -> dict[str, Molecules]:
    """`entry` is a user's set, as in the config. `source` is a built-in set's download."""
    if entry is None:
        return molecules_by_reaction(built_in_set(name, source))
    reactions = user_plans([entry])[name].load()
    reactions.read_outputs()
    return molecules_by_reaction(reactions)

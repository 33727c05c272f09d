"""Which sets of reactions a run holds, and how each is used. Light enough for the Snakefile to import."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from xcorrect.errors import InputError
from xcorrect.reactions.levels import PAPER_DATA_LEVELS, STORED_LEVELS, Level

if TYPE_CHECKING:
    from xcorrect.reactions.user_set import UserSet


@dataclass(frozen=True)
class SetPlan:
    levels: tuple[Level, ...]
    role: str = "train"
    base: str | None = None
    engine: str = "pyscf"
    table: str | None = None  # this and the rest are a user's
    folder: str | None = None
    terms: str | None = None

    def load(self) -> "UserSet":
        from xcorrect.reactions.user_set import UserSet

        assert self.table is not None
        return UserSet(self.table, self.folder, self.terms, self.levels[0] if len(self.levels) == 1 else None)


BUILT_IN = {
    "small": SetPlan(STORED_LEVELS),
    "gmtkn55": SetPlan(PAPER_DATA_LEVELS),
    "metals": SetPlan(STORED_LEVELS, "test", "gmtkn55"),
}
# Other folders under results/reactions/.
RESERVED = ("molecules", "checks", "recomputed")


def user_plans(sets: Sequence[Mapping[str, Any]]) -> dict[str, SetPlan]:
    plans, taken = {}, {*BUILT_IN, *RESERVED}
    for entry in sets:
        name, settings = entry["name"], {key: value for key, value in entry.items() if key != "name"}
        if name.lower() in taken:
            raise InputError(f"config: reactions.sets: the name {name!r} is taken")
        taken.add(name.lower())
        settings["levels"] = tuple(dict.fromkeys(map(Level.parse, entry["levels"])))
        plan = SetPlan(**settings)
        if plan.role == "test" and plan.base is None:
            raise InputError(f"config: reactions.sets: {name} has the role `test`, and so needs a `base`")
        offered = BUILT_IN[plan.base].levels if plan.base else plan.levels
        if absent := [level for level in plan.levels if level not in offered]:
            raise InputError(
                f"config: reactions.sets: {name} asks for {absent[0]}, "
                f"but {plan.base} has only {', '.join(map(str, offered))}"
            )
        plans[name] = plan
    return plans

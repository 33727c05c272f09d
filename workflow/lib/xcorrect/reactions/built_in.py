"""The sets that the project defines, by name."""

from pathlib import Path

from xcorrect.reactions.engine_check import check_set
from xcorrect.reactions.levels import Level
from xcorrect.reactions.reaction import ReactionSet
from xcorrect.sources.ase_reactions import small_set
from xcorrect.sources.gmtkn55 import gmtkn55_set
from xcorrect.sources.gscdb import metals_set


def built_in_set(name: str, source: str | None, level: Level | None = None) -> ReactionSet:
    """`source` is the folder of the download. `engine_check` is the one set that depends on the level."""
    if source is None:
        return small_set()
    if name == "metals":
        return metals_set(Path(source))
    gmtkn55 = gmtkn55_set(Path(source))
    return check_set(gmtkn55, level) if name == "engine_check" and level else gmtkn55

"""Goals that can't hold together."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations

from memory import atlas
from memory.index import Triplet
from memory.relations import IS
from pythonian_agents.english.states import rivals
from pythonian_agents.planning.goals import TaskError
from pythonian_agents.planning.model import WorldModel
from pythonian_agents.planning.reasons import in_words
from pythonian_agents.planning.relations import negated


def require_compatible(model: WorldModel, facts: Sequence[Triplet]) -> None:
    """Raises TaskError."""
    for one, other in combinations(dict.fromkeys(facts), 2):
        if _conflict(one, other):
            raise TaskError(f"can't both {in_words(model, one)} and {in_words(model, other)}")


def _conflict(one: Triplet, other: Triplet) -> bool:
    if one[:2] == other[:2] and one.relation == IS:
        return other.object in rivals(one.object)
    return one == negated(other) or atlas.placed(one) == (atlas.placed(other) or "")

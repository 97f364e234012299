"""The relations that only planning speaks of. They are worked out from the beliefs, and never believed."""

from typing import Final

from memory.index import Triplet
from memory.relations import PLAYER

LEFT_BY: Final = "is left by"
"""(room, is left by, way): a goal to go that way."""
NEAR: Final = "is near"
"""(player, is near, thing or room)"""
DROPPED: Final = "dropped"
"""(thing, is, dropped): it lies on some floor."""
SEEN_AFTER: Final = "is seen after"
"""(room, is seen after, step)"""
LISTED_AFTER: Final = "has its load listed after"
"""(player, has its load listed after, step)"""
ACCEPTED_AFTER: Final = "is accepted after"
"""(command, is accepted after, step)"""
INVENTORY: Final = Triplet(PLAYER, "has checked", "inventory")

_NOT = "not "


def negated(fact: tuple[str, str, str]) -> Triplet:
    """The goal or precondition that a fact doesn't hold."""
    subject, relation, object_ = fact
    return Triplet(subject, relation.removeprefix(_NOT) if is_negated(fact) else _NOT + relation, object_)


def is_negated(fact: tuple[str, str, str]) -> bool:
    return fact[1].startswith(_NOT)

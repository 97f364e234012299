"""The household's operators as this engine has them, and where a map says to look."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import Final

from memory.core import ISA
from memory.graph import Facts
from memory.index import Triplet
from memory.relations import AT, CARRIES, CLOSED, IS, OPEN, PLAYER, door_to
from memory.shortest_paths import ShortestPaths
from pythonian_agents.domains.household import operators as household
from pythonian_agents.domains.household.cooking import CUTS
from pythonian_agents.domains.household.frontier import HouseholdFrontier
from pythonian_agents.domains.household.model import HouseholdModel
from pythonian_agents.english.commands import CARDINALS
from pythonian_agents.english.kinds import is_text
from pythonian_agents.planning.goals import Goal
from pythonian_agents.planning.operators import Operator
from pythonian_agents.planning.relations import DROPPED
from pythonian_agents.planning.situation import Situation
from pythonian_agents.planning.solver import Step

TYPED_AFTER: Final = "was typed after"
"""(command, was typed after, step)"""
OPEN_DOOR: Final = "open door to ?way"
_LIES = "lies to the"
"""(door, lies to the, way), from the player's side of it."""
_HAS_SPACE = "has space for"
"""(holder, has space for, thing): it is in this room and has no lid in the way."""

_CONNECTIONS = re.compile(r"the (.+) connects to the (.+)\.")
_WHEREABOUTS = re.compile(r"the (\w+) that is located in the ([^,.]+)")


def _lid(verb: str, state: str, before: str) -> tuple[Operator, Operator]:
    """Doors are called by their direction, and containers by their name."""
    gives, ends = (("?lock", IS, state),), (("?lock", IS, before),)
    door = "?lock", _LIES, "?way"
    return (
        Operator(f"{verb} door to ?way", gives, ends=ends, given=(door,), at="?lock", what=f"{verb} ?lock"),
        Operator(f"{verb} ?lock", gives, ends=ends, unless=(("?lock", ISA, "door"),), at="?lock"),
    )


_HELD = ((PLAYER, CARRIES, "?thing"),)
OPERATORS: Final = (
    # Nothing locks, and nothing can be left on the floor.
    *(each for each in household.OPERATORS if "?lock" not in each.command and each.command != "drop ?thing"),
    *_lid("open", OPEN, CLOSED),
    *_lid("close", CLOSED, OPEN),
    Operator(
        "put ?thing in ?holder",
        gives=(("?thing", IS, DROPPED),),
        needs=_HELD,
        ends=_HELD,
        given=(("?holder", _HAS_SPACE, "?thing"),),
    ),
)
WORDING: Final = {
    "go ?way": "move ?way",
    "look": "look around",
    "take ?thing from ?holder": "take ?thing",
    "insert ?thing into ?holder": "put ?thing in ?holder",
    "put ?thing on ?holder": "put ?thing in ?holder",
    "cook ?food with ?tool": "cook ?food in ?tool",
    **{f"{verb} ?food with ?tool": f"{verb} ?food" for verb in CUTS},
}


class ExpressModel(HouseholdModel):
    def follows(self, fact: Triplet, facts: Facts, step: int) -> bool | None:
        subject, relation, object_ = fact
        if relation == TYPED_AFTER:
            return (self.attempts.last_accepted(subject, step) or -1) > int(object_)
        if (relation, object_) == (IS, DROPPED):
            return self.is_placed(subject) and not facts.holds(PLAYER, CARRIES, subject)
        return super().follows(fact, facts, step)

    def derive(self, subject: str | None, relation: str, object_: str | None) -> Sequence[Triplet] | None:
        here = self.memory.location
        if relation == _LIES:
            sides = [
                (side, way) for way in CARDINALS for side in self.beliefs.match(None, door_to(way), subject)
            ]
            near = [(side, way) for side, way in sides if side.subject == here]
            return [Triplet(side.object, relation, way) for side, way in near or sides[: bool(subject)]]
        if relation == _HAS_SPACE and object_ and here:
            holders = self.memory.of_kind("supporter") + self.memory.of_kind("container")
            free = (
                each for each in holders if self.beliefs.holds(each, AT, here) and not self.is_closed(each)
            )
            return [Triplet(holder, relation, object_) for holder in free]
        return super().derive(subject, relation, object_)

    def suits(self, operator: Operator, variable: str, thing: str) -> bool:
        return (
            is_text(thing) if operator.command == "read ?thing" else super().suits(operator, variable, thing)
        )

    def expected_place(self, thing: str) -> tuple[str, str] | None:
        room = dict(_WHEREABOUTS.findall(self.brief.text.lower())).get(thing)
        return (room, "the task") if room and not self.was_searched(room) else super().expected_place(thing)


class ExpressFrontier(HouseholdFrontier):
    def __init__(self, situation: Situation, sought: list[Step], *, thorough: bool) -> None:
        super().__init__(situation, sought, thorough=thorough)
        names = (step.sought or "" for step in sought)
        self._destinations = [(self.model.expected_place(name) or (name,))[0] for name in names]

    def clues(self) -> Iterator[Goal]:
        """A map tells which rooms adjoin, but not in which direction, so it is followed a room at a time."""
        reading = self.model.attempts.accepted.get("read map")
        lines = _CONNECTIONS.findall(reading.episode.text.lower()) if reading else []
        adjoining = {room: re.split(r",? and |, ", others) for room, others in lines}
        paths: ShortestPaths[str, str] = ShortestPaths(
            self.situation.here, lambda room: ((other, other, 1) for other in adjoining.get(room, ()))
        )
        for destination in self._destinations:
            for room in (paths.route(destination) or [])[:1]:
                yield Goal(Triplet(PLAYER, AT, room), f"the map shows that it leads to the {destination}")

"""Where to look next: into the rooms next door, then in what is shut."""

from __future__ import annotations

from collections.abc import Iterator
from typing import cast

from memory.index import Triplet
from memory.relations import AT, IS, PLAYER
from pythonian_agents.domains.science.model import Lab
from pythonian_agents.domains.science.relations import LISTED, WANTED
from pythonian_agents.planning.frontier import UNLIKELY, Frontier, Lead
from pythonian_agents.planning.goals import Goal
from pythonian_agents.planning.situation import Situation
from pythonian_agents.planning.solver import Step
from pythonian_agents.world.marks import VISITED

_DEAD_ENDS = ("bedroom", "bathroom", "studio", "living room", "workshop")
"""Rooms that seldom lead on to others."""
_NO_STORES = ("hive", "oven", "furnace")

# Handicaps, in rooms walked.
_DEAD_END = 0.1
_SHUT_STORE = 0.5
_DEAD_END_WHEN_SEEKING_A_ROOM = 3.0
_DRAWER = 20.0


class LabFrontier(Frontier):
    def __init__(self, situation: Situation, sought: list[Step], *, thorough: bool) -> None:
        super().__init__(situation, sought, thorough=thorough)
        self._lab, self._sought = cast(Lab, situation.model), sought
        self._is_going = any(step.fact[:2] == (PLAYER, AT) for step in sought)
        self._seeks_a_room = self._is_going or any(step.fact.object == LISTED for step in sought)

    def hidden_things(self, sought: list[Step]) -> Iterator[str]:
        return (thing.removesuffix(WANTED) for thing in super().hidden_things(sought))

    def nearest_lead(self, *, following_a_clue: bool) -> Goal | None:
        leads = sorted((*self._rooms(), *self._stores()), key=lambda lead: lead[0])
        return next((goal for _, goal in leads if self.situation.is_open_to(goal.fact)), None)

    def _rooms(self) -> Iterator[Lead]:
        dead_end = _DEAD_END_WHEN_SEEKING_A_ROOM if self._seeks_a_room else _DEAD_END
        for room in self.memory.of_kind("room"):
            handicap = dead_end if self._lab.seen.is_a(room, *_DEAD_ENDS) else 0
            cost, goal = self._look_into(room, handicap - 1, self.hope("it hasn't been seen"))
            # Looking around takes no time, and looking next door takes a tick, in which things grow.
            is_on_the_way = self._is_going and not handicap and room != self.situation.here
            visit = Triplet(PLAYER, AT, room)
            if is_on_the_way and not self._lab.holds(goal.fact):
                goal = Goal(visit, "it may lead there")
            yield cost, goal
            if not self._sought and not self._lab.marked(room, VISITED):
                yield cost + 1, Goal(visit, "it hasn't been visited")

    def _stores(self) -> Iterator[Lead]:
        seen = self._lab.seen
        for thing in seen.placed() if self.is_searching else ():
            is_a_drawer = seen.is_a(thing, "drawer")
            if is_a_drawer or self.memory.kind(thing) == "container":
                is_likely = self.opens_containers and not seen.is_a(thing, *_NO_STORES)
                handicap = _DRAWER if is_a_drawer else _SHUT_STORE
                yield self._look_into(thing, handicap if is_likely else UNLIKELY, self.hope())

    def _look_into(self, place: str, handicap: float, why: str) -> Lead:
        goal = Goal(Triplet(place, IS, LISTED), why)
        return self._as_usual((self._lab.distance(place) + handicap, goal), place)

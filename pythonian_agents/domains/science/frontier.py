"""Where to look next: into the rooms next door, then in what is shut."""

from __future__ import annotations

from collections.abc import Iterator
from typing import cast

from memory.index import Triplet
from memory.relations import IS
from pythonian_agents.domains.science.model import Lab
from pythonian_agents.domains.science.relations import LISTED
from pythonian_agents.planning.frontier import UNLIKELY, Frontier, Lead
from pythonian_agents.planning.goals import Goal

_DEAD_ENDS = ("bedroom", "bathroom", "studio", "living room", "workshop")
"""Rooms that seldom lead on to others."""
_NO_STORES = ("hive", "oven", "furnace")

# Handicaps, in rooms walked.
_SHUT_STORE = 0.5
_DEAD_END_WHEN_SEEKING_A_PLACE = 3.0
_DRAWER = 20.0


class LabFrontier(Frontier):
    def nearest_lead(self, *, following_a_clue: bool) -> Goal | None:
        leads = sorted(self._all_leads(), key=lambda lead: lead[0])
        return next((goal for _, goal in leads if self.situation.is_open_to(goal.fact)), None)

    def _all_leads(self) -> Iterator[Lead]:
        lab = cast(Lab, self.situation.model)
        for room in self.memory.of_kind("room"):
            is_dead_end = lab.seen.is_a(room, *_DEAD_ENDS)
            handicap = is_dead_end * (0.1 if self.opens_containers else _DEAD_END_WHEN_SEEKING_A_PLACE)
            yield (
                lab.distance(room) - 1 + handicap,
                Goal(Triplet(room, IS, LISTED), self.hope("it hasn't been seen")),
            )
        for thing in lab.seen.placed() if self.is_searching else ():
            if self.memory.kind(thing) == "container" or lab.seen.is_a(thing, "drawer"):
                handicap = _DRAWER if lab.seen.is_a(thing, "drawer") else _SHUT_STORE
                is_likely = self.opens_containers and not lab.seen.is_a(thing, *_NO_STORES)
                yield (
                    lab.distance(thing) + (handicap if is_likely else UNLIKELY),
                    Goal(Triplet(thing, IS, LISTED), self.hope()),
                )

"""Each room's promise and the routes between rooms, worked out again only when their grounds change."""

from __future__ import annotations

from collections.abc import Hashable
from itertools import accumulate
from typing import NamedTuple
from zlib import crc32

from memory.core import Memory
from pythonian_agents.domains.fiction.rooms import Rooms
from pythonian_agents.policies.explorer.routes import Routes
from pythonian_agents.policies.ideas.experience import Experience
from pythonian_agents.policies.ideas.hints import is_playable
from pythonian_agents.policies.ideas.idea import Idea
from pythonian_agents.policies.ideas.ranking import Ranking
from pythonian_agents.policies.ideas.subjects import carried

_STAY = 12
"""A room is judged by this many of its best ideas."""


class Prospect(NamedTuple):
    ideas: list[Idea]
    totals: list[float]
    as_of: int | None

    def rate(self, distance: int) -> float:
        """Promise per move, for a visit of the best length."""
        return max((total / (distance + count) for count, total in enumerate(self.totals, 1)), default=0.0)


class Outlook:
    def __init__(self, memory: Memory, experience: Experience, seed: int) -> None:
        self._memory, self._experience, self._seed = memory, experience, seed
        self._has_light = False
        self._grounds: Hashable = None
        self._map_grounds: Hashable = None
        self._prospects: dict[str, Prospect] = {}
        self._ranking: Ranking
        self.routes: Routes

    def refresh(self, *, has_light: bool) -> None:
        """Call before each decision."""
        memory, experience, self._has_light = self._memory, self._experience, has_light
        if (grounds := (experience.revision, has_light, tuple(carried(memory, experience)))) != self._grounds:
            self._grounds, self._ranking, self._prospects = grounds, Ranking(memory, experience), {}
        if (grounds_of_map := (experience.map_revision, has_light)) != self._map_grounds:
            self._map_grounds, self.routes = grounds_of_map, Routes(memory, experience, has_light=has_light)

    def prospect(self, room: str) -> Prospect:
        prospect, touched = self._prospects.get(room), self._experience.touched.get(room)
        if prospect is None or prospect.as_of != touched:
            if Rooms(self._memory).is_unseen(room):
                ideas = [Idea("look", 1.0, "I can light it now")] if self._has_light else []
            else:
                ideas = self._best(self._ranking.in_room(room), room, _STAY)
            totals = list(accumulate(idea.value for idea in ideas))
            prospect = self._prospects[room] = Prospect(ideas, totals, touched)
        return prospect

    def in_hand(self) -> list[Idea]:
        return self._best(self._ranking.in_hand(), "", 2)

    def _best(self, ideas: list[Idea], room: str, count: int) -> list[Idea]:
        """The seed settles near ties."""
        shaken = [
            Idea(command, value * (1 + crc32(f"{self._seed} {room} {command}".encode()) % 100 / 2000), why)
            for command, value, why, _ in ideas[: 2 * count + 4]
            if is_playable(command)
        ]
        return sorted(shaken, key=lambda idea: -idea.value)[:count]

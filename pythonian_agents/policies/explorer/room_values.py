"""What each room is worth a visit for, and the map, cached until what they depend on changes."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple
from zlib import crc32

from memory.core import Memory
from pythonian_agents.domains.fiction.rooms import Rooms
from pythonian_agents.policies.explorer.walkable_map import WalkableMap
from pythonian_agents.policies.ideas.experience import Experience
from pythonian_agents.policies.ideas.idea import Idea
from pythonian_agents.policies.ideas.ranking import Ranking
from pythonian_agents.policies.ideas.subjects import carried
from pythonian_agents.policies.ideas.suggestions import is_playable

_STAY = 6
"""A room is judged by this many of its best ideas."""
_AT_HAND, _A_VISIT = 3, _STAY + 2


class RoomValue(NamedTuple):
    ideas: list[Idea]
    totals: list[float]
    as_of: int | None
    weighed: set[str]
    """The commands whose records it depends on."""

    def rate(self, distance: float) -> float:
        """Expected value per move, for a visit of the best length."""
        return max((total / (distance + count) for count, total in enumerate(self.totals, 1)), default=0.0)


def tour_rate(rooms: Iterable[RoomValue], distance: float) -> float:
    """Expected value per move, for a visit to the best of several rooms that lie together."""
    totals = accumulate(sorted((room.totals[-1] for room in rooms if room.totals), reverse=True))
    return max((total / (distance + count * _A_VISIT) for count, total in enumerate(totals, 1)), default=0.0)


class RoomValues:
    def __init__(self, memory: Memory, experience: Experience, seed: int) -> None:
        self._memory, self._experience, self._seed = memory, experience, seed
        self._has_light, self._failures = False, 0
        self._cache_key: Hashable = None
        self._map_key: Hashable = None
        self._values: dict[str, RoomValue] = {}
        self._ranking: Ranking
        self.routes: WalkableMap

    def refresh(self, *, has_light: bool) -> None:
        """Call before each decision."""
        memory, experience, self._has_light = self._memory, self._experience, has_light
        if (key := (experience.revision, has_light, tuple(carried(memory, experience)))) != self._cache_key:
            self._cache_key, self._ranking, self._values = key, Ranking(memory, experience), {}
        for command in experience.odds.failed[self._failures :]:
            self._values = {room: each for room, each in self._values.items() if command not in each.weighed}
        self._failures = len(experience.odds.failed)
        if (map_key := (experience.map_revision, has_light)) != self._map_key:
            self._map_key, self.routes = map_key, WalkableMap(memory, experience, has_light=has_light)

    def value_of(self, room: str) -> RoomValue:
        value, touched = self._values.get(room), self._experience.touched.get(room)
        if value is None or value.as_of != touched:
            weighed: set[str] = set()
            if Rooms(self._memory).is_unseen(room):
                ideas = [Idea("look", 1.0, "I can light it now")] if self._has_light else []
            else:
                ideas = self._ranking.in_room(room, _STAY)
                weighed = self._ranking.weighed
            ideas = self._best(ideas, room, _STAY)
            totals = list(accumulate(idea.value for idea in ideas))
            value = self._values[room] = RoomValue(ideas, totals, touched, weighed)
        return value

    def best_in(self, room: str) -> list[Idea]:
        """The best few ideas for the room that the player is in."""
        return self._best(self._ranking.in_room(room, _AT_HAND), room, _AT_HAND)

    def best_in_hand(self) -> list[Idea]:
        return self._best(self._ranking.in_hand(1), "", 1)

    def _best(self, ideas: list[Idea], room: str, count: int) -> list[Idea]:
        """The seed settles near ties."""
        jittered = [
            Idea(command, value * _jitter(self._seed, room, command), why, renewed, features)
            for command, value, why, renewed, features in ideas[: count + 4]
            if is_playable(command)
        ]
        return sorted(jittered, key=lambda idea: -idea.value)[:count]


@lru_cache(maxsize=8192)
def _jitter(seed: int, room: str, command: str) -> float:
    return 1 + crc32(f"{seed} {room} {command}".encode()) % 100 / 2000

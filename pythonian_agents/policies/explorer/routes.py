"""Where the explorer can get to, counting on ways back that it has not tried yet."""

from __future__ import annotations

from collections import defaultdict, deque
from typing import NamedTuple

from memory import atlas
from memory.core import Memory
from memory.relations import IS, OPPOSITE, leads
from pythonian_agents.domains.fiction.rooms import DARK
from pythonian_agents.policies.ideas.experience import Experience

_MOST_SURPRISES = 3


class Leg(NamedTuple):
    distance: int
    first: str
    """The command that sets out."""


class Routes:
    """The map as it can be walked now. It is good until the map, an obstacle or the light changes."""

    def __init__(self, memory: Memory, experience: Experience, *, has_light: bool) -> None:
        self._experience = experience
        self._onward: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
        self._walks: dict[str, dict[str, Leg]] = {}
        beliefs = memory.beliefs
        dark = set() if has_light else set(beliefs.subjects(IS, DARK))
        known = [passage for room in memory.of_kind("room") for passage in atlas.passages(beliefs, room)]
        presumed = [
            (end, OPPOSITE[way], start)
            for start, way, end in known
            if way in OPPOSITE
            and (end, OPPOSITE[way]) not in experience.trials
            and not beliefs.match(None, leads(OPPOSITE[way]), end)
        ]
        for start, way, end in [*known, *presumed]:
            if end not in dark and self._is_open(start, way):
                self._onward[start].append((way, end))

    def starting_at(self, start: str) -> dict[str, Leg]:
        """Each room that can be reached, nearest first."""
        if start not in self._walks:
            legs = self._walks[start] = {start: Leg(0, "")}
            queue = deque([start])
            while queue:
                room = queue.popleft()
                distance, first = legs[room]
                for way, end in self._onward[room]:
                    if end not in legs:
                        legs[end] = Leg(distance + 1, first or way)
                        queue.append(end)
        return self._walks[start]

    def _is_open(self, room: str, way: str) -> bool:
        life, trial = self._experience.life, self._experience.trials.get((room, way))
        if trial is None:
            return True
        if trial.deaths > trial.survived * 2 or life.surprises[room, way] >= _MOST_SURPRISES:
            return False
        return not trial.verdict.failed or trial.step < life.began

"""Where the explorer can get to, counting on ways back that it has not tried yet."""

from __future__ import annotations

from collections import defaultdict
from math import inf

from memory import atlas
from memory.core import Memory
from memory.relations import IS, OPPOSITE, leads
from memory.shortest_paths import ShortestPaths
from pythonian_agents.domains.fiction.rooms import DARK
from pythonian_agents.english.commands import parse
from pythonian_agents.policies.ideas.experience import PASSIVE, Experience

_MOST_SURPRISES = 3


class WalkableMap:
    """The map as it can be walked now. It is good until the map, an obstacle or the light changes."""

    def __init__(self, memory: Memory, experience: Experience, *, has_light: bool) -> None:
        self._experience = experience
        self._onward: defaultdict[str, list[tuple[str, str, float]]] = defaultdict(list)
        self._paths: dict[str, ShortestPaths[str, str]] = {}
        beliefs = memory.beliefs
        dark = set() if has_light else set(beliefs.subjects(IS, DARK))
        known = [passage for room in memory.of_kind("room") for passage in atlas.passages(beliefs, room)]
        joined = {(start, end) for start, _, end in known}
        presumed = [
            (end, OPPOSITE[way], start)
            for start, way, end in known
            if (end, start) not in joined and self._may_lead_back(memory, way, end)
        ]
        for start, way, end in [*known, *presumed]:
            if end not in dark and self._is_open(start, way):
                self._onward[start].append((way, end, 1))

    def paths_from(self, start: str) -> ShortestPaths[str, str]:
        if start not in self._paths:
            self._paths[start] = ShortestPaths(start, self._onward.__getitem__)
        return self._paths[start]

    def connects(self, start: str, end: str) -> bool:
        return self.paths_from(start).distance(end) < inf

    def _may_lead_back(self, memory: Memory, way: str, end: str) -> bool:
        back = OPPOSITE.get(way)
        return bool(
            back
            and not self._experience.trial(end, back)
            and not memory.beliefs.match(None, leads(back), end)
        )

    def _is_open(self, room: str, way: str) -> bool:
        life, trial = self._experience.life, self._experience.trial(room, way)
        if trial is None:
            return True
        is_deadly = self._experience.dangers.deaths(room, way) > trial.survived * 2
        if is_deadly or parse(way).verb in PASSIVE or life.surprises[room, way] >= _MOST_SURPRISES:
            return False
        return trial.moved or trial.step < life.began

"""The ways between spots, as seen in any line of play. In a given state, some are shut."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Container
from dataclasses import dataclass
from random import Random

from pythonian_agents.english.commands import WAYS
from pythonian_agents.policies.search.states import Move, Spot


@dataclass(slots=True, eq=False)
class Way:
    move: Move
    passed: int = 1
    failed: int = 0


class Routes:
    def __init__(self) -> None:
        self.ways: dict[Spot, dict[Spot, Way]] = defaultdict(dict)
        self._ever_shut: list[Way] = []

    def add(self, move: Move) -> None:
        known = self.ways[move.origin].get(move.arrival)
        if known is None:
            self.ways[move.origin][move.arrival] = Way(move)
        elif move.command != known.move.command and (
            known.failed > 3 * known.passed
            or (move.command.text in WAYS and known.move.command.text not in WAYS)
        ):
            known.move, known.passed, known.failed = move, 1, min(known.failed, 1)

    def record(self, way: Way, *, passed: bool) -> None:
        if not passed and not way.failed:
            self._ever_shut.append(way)
        way.passed += passed
        way.failed += not passed

    def doubtful(self, chance: Random) -> set[Way]:
        """A draw of the ways to avoid, each as often as it is shut."""
        return {
            way for way in self._ever_shut if chance.random() * (way.passed + way.failed) < 0.85 * way.failed
        }

    def route(self, start: Spot, goal: Spot, avoided: Container[Way]) -> list[Way] | None:
        came_by: dict[Spot, Way | None] = {start: None}
        queue = [start]
        for spot in queue:
            if spot == goal:
                route = []
                while way := came_by[spot]:
                    route.append(way)
                    spot = way.move.origin
                return route[::-1]
            for arrival, way in self.ways[spot].items():
                if arrival not in came_by and way not in avoided:
                    came_by[arrival] = way
                    queue.append(arrival)
        return None

    def distances(self, start: Spot) -> dict[Spot, int]:
        found = {start: 0}
        queue = [start]
        for spot in queue:
            for arrival in self.ways[spot]:
                if arrival not in found:
                    found[arrival] = found[spot] + 1
                    queue.append(arrival)
        return found

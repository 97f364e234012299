"""The moves between positions, as seen in any sequence. In a given state, some are blocked."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from random import Random

from memory.shortest_paths import ShortestPaths
from pythonian_agents.english.commands import WAYS
from pythonian_agents.policies.search import tuning
from pythonian_agents.policies.search.states import Position, Transition

_MOST_CACHED = 500


@dataclass(slots=True, eq=False)
class Edge:
    move: Transition
    passed: int = 1
    failed: int = 0


class TravelGraph:
    def __init__(self) -> None:
        self.edges: dict[Position, dict[Position, Edge]] = defaultdict(dict)
        self._ever_shut: list[Edge] = []
        self._paths: dict[tuple[Position, frozenset[Edge]], ShortestPaths[Position, Edge]] = {}

    def add(self, move: Transition) -> None:
        known = self.edges[move.origin].get(move.arrival)
        if known is None:
            self.edges[move.origin][move.arrival] = Edge(move)
            self._paths.clear()
        elif move.command != known.move.command and (
            known.failed > 3 * known.passed
            or (move.command.text in WAYS and known.move.command.text not in WAYS)
        ):
            known.move, known.passed, known.failed = move, 1, min(known.failed, 1)

    def record(self, edge: Edge, *, passed: bool) -> None:
        if not passed and not edge.failed:
            self._ever_shut.append(edge)
        edge.passed += passed
        edge.failed += not passed

    def doubtful(self, rng: Random) -> set[Edge]:
        """A draw of the ways to avoid, each as often as it is shut."""
        return {
            edge
            for edge in self._ever_shut
            if rng.random() * (edge.passed + edge.failed) < tuning.AVOID_SHUT_EDGE * edge.failed
        }

    def paths_from(self, start: Position, avoided: Iterable[Edge] = ()) -> ShortestPaths[Position, Edge]:
        shut = frozenset(avoided)

        def exits(here: Position) -> list[tuple[Edge, Position, float]]:
            return [(edge, end, 1) for end, edge in self.edges[here].items() if edge not in shut]

        if len(self._paths) > _MOST_CACHED:
            self._paths.clear()
        return self._paths.setdefault((start, shut), ShortestPaths(start, exits))

"""Shortest paths, over any kind of place and any cost of going."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator
from heapq import heappop, heappush
from math import inf
from typing import Generic, TypeVar

Place = TypeVar("Place", bound=Hashable)
Edge = TypeVar("Edge")


class ShortestPaths(Generic[Place, Edge]):
    """Dijkstra's search from one place, taken only as far as it is asked for."""

    def __init__(self, start: Place, exits: Callable[[Place], Iterable[tuple[Edge, Place, float]]]) -> None:
        """`exits` gives each edge out of a place, with where it leads and what it costs."""
        self._exits = exits
        self._queue: list[tuple[float, int, Place, tuple[Place, Edge] | None]] = [(0, 0, start, None)]
        self._pushed = 0
        self._arrivals: dict[Place, tuple[float, tuple[Place, Edge] | None]] = {}
        self._order: list[tuple[Place, float]] = []

    def __iter__(self) -> Iterator[tuple[Place, float]]:
        """Each place that can be reached and its distance, nearest first."""
        given = 0
        while given < len(self._order) or self._settle_one():
            yield self._order[given]
            given += 1

    def distance(self, place: Place) -> float:
        while place not in self._arrivals:
            if not self._settle_one():
                return inf
        return self._arrivals[place][0]

    def route(self, place: Place) -> list[Edge] | None:
        if self.distance(place) == inf:
            return None
        backwards = []
        while arrival := self._arrivals[place][1]:
            place, edge = arrival
            backwards.append(edge)
        return backwards[::-1]

    def _settle_one(self) -> bool:
        while self._queue:
            distance, _, place, arrival = heappop(self._queue)
            if place in self._arrivals:
                continue
            self._arrivals[place] = distance, arrival
            self._order.append((place, distance))
            for edge, end, cost in self._exits(place):
                if end not in self._arrivals and cost < inf:
                    self._pushed += 1
                    heappush(self._queue, (distance + cost, self._pushed, end, (place, edge)))
            return True
        return False

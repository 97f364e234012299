"""The directions that a story refuses in words of its own, and so may allow once something has changed."""

from __future__ import annotations

from collections import defaultdict

from pythonian_agents.policies.search.states import Position

_MOST_PLACES = 3
"""A refusal that is given in more places is a stock one."""


class BarredWays:
    def __init__(self) -> None:
        self._refusals: dict[Position, dict[str, str]] = defaultdict(dict)
        self._places: dict[str, set[Position]] = defaultdict(set)
        self._passed: set[tuple[Position, str]] = set()

    def refused(self, position: Position, way: str, reply: str) -> None:
        if (position, way) not in self._passed:
            self._refusals[position][way] = reply
        self._places[reply].add(position)

    def passed(self, position: Position, way: str) -> None:
        self._passed.add((position, way))
        self._refusals[position].pop(way, None)

    def at(self, position: Position) -> list[str]:
        refusals = self._refusals.get(position, {})
        return [way for way, reply in refusals.items() if len(self._places[reply]) <= _MOST_PLACES]

    def positions(self) -> list[Position]:
        return list(filter(self.at, self._refusals))

"""The map in a form that is quick to search, with the passages that its geometry suggests."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from math import inf

from memory import atlas
from memory.atlas import Passage
from memory.graph import Edit, TripletGraph
from memory.relations import DIRECTIONS, HAS_EXIT, OPPOSITE, door_to, way_of

Cell = int
"""A room's coordinates, packed so that a step along any axis is one addition."""

_AXES = {way: 1 << 20 * axis for axis, way in enumerate(("north", "east", "up", "right"))}
_OFFSETS = _AXES | {OPPOSITE[way]: -offset for way, offset in _AXES.items()}
_ABOUT_EXITS = {HAS_EXIT, *map(door_to, DIRECTIONS)}


class Chart:
    """Follows the beliefs' edits, so that a move costs the same on any size of map."""

    def __init__(self, beliefs: TripletGraph, *, flat: bool) -> None:
        """`flat`: take the rooms to lie on a grid, until a passage shows that they don't."""
        self._beliefs, self._may_be_flat = beliefs, flat
        self._clear()

    def _clear(self) -> None:
        self.ways: dict[str, dict[str, str]] = {}
        """Where each room's walked or told passages lead."""
        self.unexplored: dict[str, list[str]] = {}
        self.doors: dict[str, dict[str, str]] = {}
        self._ways_back: dict[str, dict[str, str]] = {}
        """A passage that is known in one direction only most likely runs both ways."""
        self._cells: dict[str, Cell] = {}
        self._rooms: dict[Cell, str] = {}
        self._flat = self._may_be_flat
        self._loop_closed = False
        self._read = 0
        self._last: Edit | None = None

    def update(self) -> None:
        edits = self._beliefs.edits
        if self._read and (len(edits) < self._read or edits[self._read - 1] != self._last):
            self._clear()
        changed: dict[str, None] = {}
        for kind, (subject, relation, object_), _ in edits[self._read :]:
            if kind == "confirm":
                continue
            if relation in _ABOUT_EXITS:
                changed[subject] = None
            elif way := way_of(relation):
                changed.update({object_: None, subject: None})
                (self._add if kind == "add" else self._remove)(Passage(object_, way, subject))
        self._read, self._last = len(edits), edits[-1] if edits else None
        for room in changed:
            self._redraw(room)
        self._flat = self._flat and all(map(self._fits, changed))

    def guess(self, room: str, way: str) -> str | None:
        """The known room to which an unexplored exit seems to lead."""
        if door := self.doors[room].get(way):
            sides = self._beliefs.subjects(door_to(OPPOSITE[way]), door)
            if other := next((side for side in sides if side != room), None):
                return other
        other = self._neighbour(room, way)
        return other if other and OPPOSITE[way] in self.unexplored.get(other, ()) else None

    def is_sure_of(self, room: str) -> bool:
        """Whether to rely on the guesses about a room's exits.

        With an exit on every side, a room would match any neighbour by chance, so that takes a proven loop.
        """
        return self._loop_closed or len(self.ways[room]) + len(self.unexplored[room]) < 4

    def enclosure(self, room: str, way: str) -> int:
        """How many known rooms surround the place that an exit leads to."""
        cell = self._beyond(room, way)
        return 0 if cell is None else sum(cell + offset in self._rooms for offset in _OFFSETS.values())

    def exits(self, room: str) -> Iterator[tuple[str, str]]:
        """Each way out whose far side is known or guessed, with that room."""
        yield from self.ways.get(room, {}).items()
        for way, start in self._ways_back.get(room, {}).items():
            if way not in self.ways[room]:
                yield way, start
        for way in self.unexplored.get(room, ()):
            if end := self.guess(room, way):
                yield way, end

    def _add(self, passage: Passage) -> None:
        start, way, end = passage
        self._lay_out(passage)
        self.ways.setdefault(start, {})[way] = end
        if way in OPPOSITE:
            self._ways_back.setdefault(end, {})[OPPOSITE[way]] = start

    def _remove(self, passage: Passage) -> None:
        start, way, end = passage
        if self.ways[start].get(way) == end:
            del self.ways[start][way]
        if self._ways_back.get(end, {}).get(OPPOSITE.get(way, "")) == start:
            del self._ways_back[end][OPPOSITE[way]]

    def _redraw(self, room: str) -> None:
        self.ways.setdefault(room, {})
        self.unexplored[room] = [way for _, way in atlas.unexplored_exits(self._beliefs, room)]
        ways = *self.ways[room], *self.unexplored[room]
        self.doors[room] = {way: door for way in ways if (door := atlas.door(self._beliefs, room, way))}

    def _lay_out(self, passage: Passage) -> None:
        start, way, end = passage
        if not self._cells:
            self._cells[start], self._rooms[0] = 0, start
        if start not in self._cells and way in OPPOSITE:
            start, way, end = end, OPPOSITE[way], start
        if (cell := self._beyond(start, way)) is None:
            return
        if end in self._cells and way in self.unexplored.get(start, ()) and end in self.unexplored:
            self._loop_closed = True
        if self._cells.setdefault(end, cell) != cell or self._rooms.setdefault(cell, end) != end:
            self._flat = False

    def _beyond(self, room: str, way: str) -> Cell | None:
        if not self._flat or room not in self._cells or way not in _OFFSETS:
            return None
        return self._cells[room] + _OFFSETS[way]

    def _neighbour(self, room: str, way: str) -> str | None:
        cell = self._beyond(room, way)
        return None if cell is None else self._rooms.get(cell)

    def _fits(self, room: str) -> bool:
        """No exit of this room runs into a neighbour's wall, nor the reverse."""
        return all(
            (way in self.unexplored[room]) == (OPPOSITE[way] in self.unexplored.get(other, ()))
            for way in _OFFSETS
            if (other := self._neighbour(room, way))
        )


class Routes:
    """The cheapest ways from one room, worked out only as far as they are asked for."""

    def __init__(self, chart: Chart, start: str, cost: Callable[[str, str], float]) -> None:
        self._chart, self._cost = chart, cost
        self._queue: list[tuple[float, int, str, tuple[str, str] | None]] = [(0, 0, start, None)]
        self._pushed = 0
        self._arrivals: dict[str, tuple[float, tuple[str, str] | None]] = {}
        self._order: list[tuple[str, float]] = []

    def __iter__(self) -> Iterator[tuple[str, float]]:
        """Each room that can be reached and its distance, nearest first."""
        given = 0
        while given < len(self._order) or self._settle_one():
            yield self._order[given]
            given += 1

    def distance(self, room: str) -> float:
        while room not in self._arrivals:
            if not self._settle_one():
                return inf
        return self._arrivals[room][0]

    def route(self, room: str) -> list[Passage]:
        """The way to a room; empty if there is none."""
        backwards = []
        if self.distance(room) < inf:
            while arrival := self._arrivals[room][1]:
                backwards.append(Passage(*arrival, room))
                room = arrival[0]
        return backwards[::-1]

    def _settle_one(self) -> bool:
        while self._queue:
            distance, _, room, arrival = heappop(self._queue)
            if room in self._arrivals:
                continue
            self._arrivals[room] = distance, arrival
            self._order.append((room, distance))
            for way, end in self._chart.exits(room):
                if end not in self._arrivals and (cost := self._cost(room, way)) < inf:
                    self._pushed += 1
                    heappush(self._queue, (distance + cost, self._pushed, end, (room, way)))
            return True
        return False

"""The map in a form that is quick to search, with the passages that it suggests."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from memory.atlas import Passage
from memory.core import Memory
from memory.episodes import Episode
from memory.graph import Edit
from memory.relations import HAS_EXIT, OPPOSITE, way_barred_in, way_of
from pythonian_agents.world.digest import Digest, is_shown

Cell = int
"""A room's coordinates, packed so that a step along any axis is one addition."""

_AXES = {way: 1 << 20 * axis for axis, way in enumerate(("north", "east", "up", "right"))}
_OFFSETS = _AXES | {OPPOSITE[way]: -offset for way, offset in _AXES.items()}


class Chart(Digest):
    """Follows the beliefs' edits, so that a move costs the same on any size of map."""

    def __init__(self) -> None:
        self.ways: dict[str, dict[str, str]] = {}
        """Where each room's walked or told passages lead."""
        self.unexplored: dict[str, list[str]] = {}
        self._passages: defaultdict[str, list[Passage]] = defaultdict(list)
        """By the room at either end."""
        self._exits: defaultdict[str, list[str]] = defaultdict(list)
        self._doors: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
        """By room and way."""
        self._sides: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
        """The rooms that have a door, by the door and its way."""

    def door(self, room: str, way: str) -> str | None:
        doors = self._doors.get((room, way))
        return doors[-1] if doors else None

    def exits(self, room: str) -> Iterator[tuple[str, str]]:
        """Each way out whose far side is known or guessed, with that room."""
        ways = self.ways.get(room, {})
        yield from ways.items()
        # A passage that is known in one direction only most likely runs both ways.
        for start, way, end in self._passages.get(room, ()):
            if end == room and way in OPPOSITE and OPPOSITE[way] not in ways:
                yield OPPOSITE[way], start
        for way in self.unexplored.get(room, ()):
            if guessed := self.guess(room, way):
                yield way, guessed

    def guess(self, room: str, way: str) -> str | None:
        """The known room to which an unexplored exit seems to lead."""
        sides = self._sides.get((self.door(room, way) or "", OPPOSITE.get(way, "")), ())
        return next((side for side in sides if side != room), None)

    def is_sure_of(self, room: str) -> bool:
        """Whether to rely on the guesses about a room's exits."""
        return len(self.ways[room]) + len(self.unexplored[room]) < len(_AXES)

    def enclosure(self, room: str, way: str) -> int:
        """How many known rooms surround the place that an exit leads to."""
        return 0

    def take_move(self, memory: Memory, episode: Episode, edits: list[Edit]) -> None:
        self._redraw([room for edit in edits if edit.kind != "confirm" for room in self._apply(edit)])

    def take_aside(self, edit: Edit) -> None:
        if edit.kind != "confirm":
            self._redraw(self._apply(edit))

    def _apply(self, edit: Edit) -> list[str]:
        """Take in one edit, and give the rooms that it bears on."""
        subject, relation, object_ = edit.fact
        change = list.append if edit.kind == "add" else list.remove
        if relation == HAS_EXIT:
            change(self._exits[subject], object_)
        elif way := way_barred_in(relation):
            change(self._doors[subject, way], object_)
            change(self._sides[object_, way], subject)
        elif way := way_of(relation):
            for room in {subject, object_}:
                change(self._passages[room], Passage(object_, way, subject))
            return [object_, subject]
        else:
            return []
        return [subject]

    def _redraw(self, rooms: list[str]) -> None:
        for room in dict.fromkeys(rooms):
            self.ways[room] = {way: end for start, way, end in self._passages[room] if start == room}
            self.unexplored[room] = [way for way in self._exits[room] if way not in self.ways[room]]


class GridChart(Chart):
    """Takes the rooms to lie on a grid, until a passage shows that they don't."""

    def __init__(self) -> None:
        super().__init__()
        self._cells: dict[str, Cell] = {}
        self._rooms: dict[Cell, str] = {}
        self._is_flat = True
        self._has_closed_a_loop = False

    def guess(self, room: str, way: str) -> str | None:
        other = self._neighbour(room, way)
        faces_this_way = other is not None and OPPOSITE[way] in self.unexplored.get(other, ())
        return super().guess(room, way) or (other if faces_this_way else None)

    def is_sure_of(self, room: str) -> bool:
        """A room with exits all round matches any neighbour by chance, so that takes a proven loop."""
        return self._has_closed_a_loop or super().is_sure_of(room)

    def enclosure(self, room: str, way: str) -> int:
        cell = self._beyond(room, way)
        return 0 if cell is None else sum(cell + offset in self._rooms for offset in _OFFSETS.values())

    def _apply(self, edit: Edit) -> list[str]:
        end, relation, start = edit.fact
        if edit.kind == "add" and is_shown(edit) and (way := way_of(relation)):
            self._lay_out(start, way, end)
        return super()._apply(edit)

    def _redraw(self, rooms: list[str]) -> None:
        super()._redraw(rooms)
        self._is_flat = self._is_flat and all(map(self._fits, rooms))

    def _lay_out(self, start: str, way: str, end: str) -> None:
        if not self._cells:
            self._cells[start], self._rooms[0] = 0, start
        if start not in self._cells and way in OPPOSITE:
            start, way, end = end, OPPOSITE[way], start
        if (cell := self._beyond(start, way)) is None:
            return
        if end in self._cells and way in self.unexplored.get(start, ()) and end in self.unexplored:
            self._has_closed_a_loop = True
        if self._cells.setdefault(end, cell) != cell or self._rooms.setdefault(cell, end) != end:
            self._is_flat = False

    def _beyond(self, room: str, way: str) -> Cell | None:
        if not self._is_flat or room not in self._cells or way not in _OFFSETS:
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

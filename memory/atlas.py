"""The map, read off the facts: where things are, the ways between rooms, and what is unexplored."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator
from typing import NamedTuple

from memory.graph import Facts
from memory.relations import (
    AT,
    CARRIES,
    CLOSED,
    HAS_EXIT,
    IN,
    IS,
    LOCKED,
    ON,
    OPPOSITE,
    PLAYER,
    UNLOCKS,
    door_to,
    leads,
    way_of,
)


class Passage(NamedTuple):
    start: str
    way: str
    """A direction, or a whole command such as "climb tree"."""
    end: str

    @property
    def command(self) -> str:
        return f"go {self.way}" if self.way in OPPOSITE else self.way


def location(facts: Facts) -> str | None:
    return facts.value(PLAYER, AT)


def holder(facts: Facts, thing: str) -> str | None:
    """The room, container or supporter that directly holds a thing, or the player."""
    if facts.holds(PLAYER, CARRIES, thing):
        return PLAYER
    return facts.value(thing, AT) or facts.value(thing, IN) or facts.value(thing, ON)


def room_of(facts: Facts, thing: str) -> str | None:
    """The room that a thing is in, through whatever holds it."""
    seen = set()
    outer: str | None = thing
    while outer is not None and outer not in seen:
        if room := facts.value(outer, AT):
            return room
        seen.add(outer)
        outer = holder(facts, outer)
    return None


def passages(facts: Facts, room: str) -> list[Passage]:
    return [
        Passage(room, way, end)
        for end, relation, _ in facts.match(None, None, room)
        if (way := way_of(relation))
    ]


def door(facts: Facts, room: str, way: str) -> str | None:
    return facts.value(room, door_to(way))


def unexplored_exits(facts: Facts, room: str | None = None) -> list[tuple[str, str]]:
    """Each (room, direction) whose far side is unknown."""
    return [
        (start, way)
        for start, _, way in facts.match(room, HAS_EXIT)
        if not facts.match(None, leads(way), start)
    ]


def key_in_hand(facts: Facts, lock: str) -> str | None:
    return next((key for key in facts.subjects(UNLOCKS, lock) if facts.holds(PLAYER, CARRIES, key)), None)


def passable(facts: Facts, passage: Passage) -> bool:
    """No door is in the way that the player can't open as things stand."""
    barrier = door(facts, passage.start, passage.way)
    return barrier is None or not facts.holds(barrier, IS, LOCKED) or key_in_hand(facts, barrier) is not None


class Walk:
    """A breadth-first walk from one room, taken only as far as it is iterated."""

    def __init__(self, facts: Facts, start: str, usable: Callable[[Facts, Passage], bool] = passable) -> None:
        self._facts, self._start, self._usable = facts, start, usable
        self._arrival: dict[str, Passage | None] = {}

    def __iter__(self) -> Iterator[tuple[str, int]]:
        """Each reachable room and its distance, nearest first."""
        self._arrival = {self._start: None}
        queue = deque([(self._start, 0)])
        while queue:
            room, distance = queue.popleft()
            yield room, distance
            for passage in passages(self._facts, room):
                if passage.end not in self._arrival and self._usable(self._facts, passage):
                    self._arrival[passage.end] = passage
                    queue.append((passage.end, distance + 1))

    def route_to(self, room: str) -> list[Passage]:
        """The way to a room that the walk has reached."""
        backwards = []
        while passage := self._arrival[room]:
            backwards.append(passage)
            room = passage.start
        return backwards[::-1]


def route(facts: Facts, start: str, end: str) -> list[Passage] | None:
    """The shortest known way, or None."""
    walk = Walk(facts, start)
    return next((walk.route_to(end) for room, _ in walk if room == end), None)


def commands(facts: Facts, way: list[Passage], words: Callable[[str], str] = str) -> list[str]:
    """What to type to follow a route, doors included. `words` gives the game's words for a name or a walk."""
    typed = []
    for passage in way:
        if barrier := door(facts, passage.start, passage.way):
            if facts.holds(barrier, IS, LOCKED) and (key := key_in_hand(facts, barrier)):
                typed.append(f"unlock {words(barrier)} with {words(key)}")
            if facts.holds(barrier, IS, CLOSED):
                typed.append(f"open {words(barrier)}")
        typed.append(words(passage.command))
    return typed

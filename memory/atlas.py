"""The map, read off the facts: where things are, the ways between rooms, and what is unexplored."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from memory.graph import Facts
from memory.index import Triplet
from memory.relations import (
    AT,
    CARRIES,
    HAS_EXIT,
    IN,
    IS,
    LOCKED,
    ON,
    PLAYER,
    UNLOCKS,
    door_to,
    leads,
    way_of,
)
from memory.shortest_paths import ShortestPaths


class Passage(NamedTuple):
    start: str
    way: str
    """A direction, or a whole command such as "climb tree"."""
    end: str


def location(facts: Facts) -> str | None:
    return facts.value(PLAYER, AT)


def holder(facts: Facts, thing: str) -> str | None:
    """The room, container or supporter that directly holds a thing, or the player."""
    if facts.holds(PLAYER, CARRIES, thing):
        return PLAYER
    return facts.value(thing, AT) or facts.value(thing, IN) or facts.value(thing, ON)


def placed(fact: Triplet) -> str | None:
    """The thing whose whereabouts a fact gives."""
    if fact[:2] == (PLAYER, CARRIES):
        return fact.object
    return fact.subject if fact.relation in (AT, IN, ON) else None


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


def walk(facts: Facts, start: str) -> ShortestPaths[str, Passage]:
    """The known ways from one room."""

    def exits(room: str) -> Iterator[tuple[Passage, str, float]]:
        return ((passage, passage.end, 1) for passage in passages(facts, room) if passable(facts, passage))

    return ShortestPaths(start, exits)


def route(facts: Facts, start: str, end: str) -> list[Passage] | None:
    """The shortest known way, or None."""
    return walk(facts, start).route(end)

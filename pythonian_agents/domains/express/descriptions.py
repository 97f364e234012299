"""How the engine words rooms and things."""

from __future__ import annotations

import re
from typing import NamedTuple

from memory.relations import CLOSED, OPEN, Kind
from pythonian_agents.domains.household.cooking import COOKINGS, CUTS

_ROOM = re.compile(
    r"^You are in the (?P<name>[^.\n]+)\. (?P<things>In one part of the room you see [^\n]*)?"
    r"(?:\n(?P<exits>(?:To the|Through an open) [^\n]*))?\s*\Z",
    re.MULTILINE,
)
_INTRODUCTION = re.compile(r"(?:In (?:one|another) part of the room you see|There is also|You also see) ")
_EXIT = re.compile(
    r"(?:Through an open (?P<open>[^,.]+), t|T)o the (?P<way>North|South|East|West) you see "
    r"(?:a closed (?P<closed>[^.]+)|the (?P<room>[^.]+))\."
)
_THING = re.compile(
    r"(?:(?:[Aa]n?|some) )?(?P<open>open )?(?P<words>.+?)"
    r"(?:,? that (?:(?P<closed>is closed)|(?P<container>is empty|contains (?P<inside>.+))"
    r"|has (?:nothing|(?P<on_top>.+)) (?P<supporter>on it)))?"
)
_FOOD_STATES = "raw", *CUTS.values(), *COOKINGS.values()


class Thing(NamedTuple):
    words: str
    kind: Kind = "item"
    states: tuple[str, ...] = ()
    contents: tuple[Thing, ...] | None = None
    """None: they can't be seen."""


class Exit(NamedTuple):
    way: str
    room: str | None
    """None behind a closed door."""
    door: str | None


class Room(NamedTuple):
    words: str
    things: list[Thing]
    exits: list[Exit]


def room_start(text: str) -> int | None:
    """Where the description of a room begins, if the text ends with one."""
    found = _ROOM.search(text)
    return found.start() if found and (found["things"] or found["exits"]) else None


def read_room(text: str, *, has_food: bool) -> Room | None:
    if not (found := _ROOM.search(text)):
        return None
    phrases = _INTRODUCTION.split(found["things"] or "")[1:]
    exits = [
        Exit(each["way"].lower(), each["room"], each["open"] or each["closed"])
        for each in _EXIT.finditer(found["exits"] or "")
    ]
    return Room(found["name"], [read_thing(phrase, has_food=has_food) for phrase in phrases], exits)


def read_things(listing: str, *, has_food: bool) -> tuple[Thing, ...]:
    return tuple(read_thing(each, has_food=has_food) for each in re.split(r", (?:and )?|\n", listing) if each)


def read_thing(phrase: str, *, has_food: bool) -> Thing:
    """Only a game that `has_food` to prepare puts states before a name: elsewhere "roasted" is part of it."""
    found = _THING.fullmatch(phrase.strip(" ."))
    if not found:
        return Thing(phrase)
    words = found["words"]
    if found["closed"]:
        return Thing(words, "container", (CLOSED,))
    contents = read_things(found["inside"] or found["on_top"] or "", has_food=has_food)
    if found["container"]:
        return Thing(words, "container", (OPEN,) if found["open"] else (), contents)
    words = (found["open"] or "") + words
    if found["supporter"]:
        return Thing(words, "supporter", (), contents)
    states = []
    while has_food and words.startswith(tuple(f"{state} " for state in _FOOD_STATES)):
        state, _, words = words.partition(" ")
        states.append(state)
    return Thing(words, "item", tuple(states))

"""A room that is shown in fields, and its rewording as a story would print it."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from pythonian_agents.domains.fiction.handwritten.dialect import destination_of
from pythonian_agents.domains.fiction.handwritten.fields import Part, entries, parts_of
from pythonian_agents.domains.fiction.handwritten.place_names import place_in
from pythonian_agents.domains.fiction.handwritten.prose import (
    other_ways,
    reworded,
    with_states_apart,
    without_suppositions,
)
from pythonian_agents.domains.fiction.handwritten.titles import (
    heading_in,
    title_among_fields,
    title_in_prose,
)
from pythonian_agents.domains.fiction.scenes import (
    ways_mentioned,
)
from pythonian_agents.english.commands import CARDINALS, direction_of
from pythonian_agents.english.text import has_article, sentences, without_article, words_of

_LEADING_TO = re.compile(
    r"\b(?:leads?|go|walk|travel|head|move|get|connects?|connected|exits?|doors?) to ([^.:!?\n]{3,200})"
)


_PLACED = re.compile(r"(?P<thing>.+) \((?P<how>in|on)(?:side)? (?!which )(?:the )?(?P<holder>[^()]+)\)")
_CONTAINING = re.compile(r"\((?:contains|containing|holds|holding):? ")


class Layout(NamedTuple):
    reply: str
    """What stands above the room, or the whole text where none is laid out."""
    title: str = ""
    prose: str = ""
    things: list[str] | None = None
    """All that lies there. None where no field says."""
    ways: tuple[str, ...] = ()
    places: tuple[str, ...] = ()
    """The exits that are named by where they lead."""
    carried: list[str] | None = None

    def as_story(self) -> str:
        """All get one description, for a room is known by its name and place, whatever lies in it."""
        lines = [self.title, "You are here.", self.prose, listing(self.things or [])]
        return "\n".join(filter(None, [*lines, f"Exits: {', '.join(self.ways)}" * bool(self.ways)]))


@lru_cache(maxsize=256)
def layout_of(text: str, *, may_be_a_room: bool = False) -> Layout:
    """`may_be_a_room` for an opening, or the reply to a walk or a look."""
    parts = parts_of(text)
    things, carried = entries(parts, "things"), entries(parts, "carried")
    ways, places = _exits(parts)
    has_a_room = ways or places or any(part.role in ("things", "place", "option") for part in parts)
    found = title_among_fields(parts) if has_a_room else None
    found = found or (title_in_prose(parts) if may_be_a_room else None)
    if found is None:
        return Layout(_reworded(_lines(parts)), things=things, carried=carried)
    at, title = found
    prose, reply = _description(parts[at:], title), _reworded(_lines(parts[:at]))
    return Layout(reply, title, prose, things, ways, (*places, *other_ways(prose)), carried)


def listing(things: list[str]) -> str:
    placed = [found for found in map(_PLACED.fullmatch, things) if found]
    loose = [with_states_apart(thing) for thing in things if not _PLACED.fullmatch(thing)]
    loose = [_CONTAINING.sub("(in which is some ", thing) for thing in loose]
    held = (
        f"{each['how'].title()} the {each['holder']} is {with_articles([each['thing']])}." for each in placed
    )
    return "\n".join([*[f"You can see {with_articles(loose)} here."] * bool(loose), *held])


def with_articles(things: list[str]) -> str:
    return ", ".join(thing if has_article(thing) else f"a {thing}" for thing in things)


def _exits(parts: tuple[Part, ...]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    ways, places = list[str](), list[str]()
    for entry in entries(parts, "exits") or _places_in_prose(parts):
        name = re.split(r" ?[:(]| -", entry)[0]
        named = list(map(direction_of, words_of(name)))
        # "North Tower" is a place, and "a door to the north" is not.
        if all(named) or (any(named) and not name.istitle()):
            ways += filter(None, named)
        else:
            places.append(without_article(name))
    commands = entries(parts, "commands") or []
    lists_only_ways = len(commands) < len(CARDINALS) and all(map(direction_of, commands))
    for command in commands:
        places += filter(None, [destination_of(command)])
        ways += filter(None, [direction_of(command)] * lists_only_ways)
    return tuple(dict.fromkeys(ways)), tuple(dict.fromkeys(places))


def _places_in_prose(parts: tuple[Part, ...]) -> list[str]:
    """As in "Paths lead to the Mill and the Ford", where no direction is given."""
    prose = " ".join(part.text for part in parts if not part.role)
    lists = () if ways_mentioned(prose) else _LEADING_TO.findall(prose)
    return [entry for each in lists for entry in Part("exits", each).entries if len(entry.split()) < 5]


def _lines(parts: tuple[Part, ...]) -> list[str]:
    """The prose, with a gap where the goal stood."""
    return [part.text * (part.role != "goal") for part in parts if part.role in ("", "description", "goal")]


def _reworded(lines: Iterable[str]) -> str:
    return "\n".join(map(reworded, lines)).strip("\n")


def _description(parts: tuple[Part, ...], title: str) -> str:
    first, *rest = _lines(parts) or [""]
    # Sentences before the one that names the room are of the task.
    said = [] if heading_in(first) == title else sentences(first)
    begins = next((at for at, sentence in enumerate(said) if place_in(sentence)), 0)
    its_name = re.compile(rf"\b([Tt])he (?i:{re.escape(title)})\b")
    lines = (its_name.sub(r"\1his room", line) for line in (" ".join(said[begins:]), *rest))
    return _reworded(map(without_suppositions, lines))

"""A room that is shown in fields, and its rewording as a story would print it."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

from pythonian_agents.domains.fiction.exits import exits_in
from pythonian_agents.domains.fiction.handwritten.dialect import place_in
from pythonian_agents.domains.fiction.handwritten.fields import Part, entries, parts_of
from pythonian_agents.domains.fiction.replies import is_error, sounds_negative
from pythonian_agents.domains.fiction.scenes import (
    Scene,
    is_banner,
    place_named,
    scene_in,
    untitled_scene,
    ways_mentioned,
)
from pythonian_agents.english.commands import direction_of
from pythonian_agents.english.descriptions import phrases_in
from pythonian_agents.english.text import has_article, sentences, without_article, words_of

_TITLE = re.compile(r"[-=#*~<>\[( ]*(?P<title>\w[\w' -]{0,48}?)(?: \|.*| \(.*\))?[-=#*~<>\]) ]*")
_NO_HEADING = re.compile(r"(?i)(?:you|i|there|welcome)\b")
_MOST_LINES_UNDER_A_HEADING = 2
_LEADING_TO = re.compile(
    r"\b(?:leads?|go|walk|travel|head|move|get|connects?|connected|exits?|doors?) to ([^.:!?\n]{3,200})"
)
_INSIDE = re.compile(r"(?P<outer>\b\w+) here, with (?P<inner>(?:an?|some) [^.]+?) inside\.")
_SIGHT = re.compile(
    r"(?:(?:You|I|Looking [\w ]+, you)(?: can)?(?: also)? (?:see|notice|spot)"
    r"|(?:There(?:'s| is| are)|Some\w+ has left)(?=.* here\b))"
    r" (?P<things>(?:an?|some|the(?=.* (?:here|nearby))) [^.]*?)"
    r"(?: here| nearby| lying \w.*| on the (?:floor|ground))?\.?"
)
_OTHER_WAY = r"(?:forwards?|back(?:wards?)?|ahead|left|right|fore|aft|port|starboard)\b"
_OTHER_WAYS = re.compile(
    r"\b(?:leads?|runs?|go|goes|continues?) "
    rf"({_OTHER_WAY}(?:(?:,| and| or) {_OTHER_WAY})*)(?=[.,]|$)"
)
_WITH_A_THING = re.compile(r"\b(?:[Aa]n?|[Ss]ome|door|gate|hatch|portcullis|locked|closed|block\w*)\b")
_A_ROOM_BEYOND = re.compile(
    r"\b(?:an?|the) (?:[a-z]+ )?(?!door|gate|hatch|way)[a-z]+(?<!s) (to the (?:north|south|east|west))\b"
)
_ABOVE_OR_BELOW = re.compile(r"\b(?:is|lies) (up|down)\b(?=\W*$)")
_ONLY_DECORATION = re.compile(r"\W*|<[\w /]+> *|What (?:do|will|would|now|next)\b.*\?\s*")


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
        """A small program gives each room a name of its own, so the description is made to say no more."""
        lines = [self.title, f"You are in the {self.title}.", self.prose, listing(self.things or [])]
        return "\n".join(filter(None, [*lines, f"Exits: {', '.join(self.ways)}" * bool(self.ways)]))


@lru_cache(maxsize=256)
def layout_of(text: str, *, may_be_a_room: bool = False) -> Layout:
    """`may_be_a_room` for an opening, or the reply to a walk or a look."""
    parts = parts_of(text)
    things, carried = entries(parts, "things"), entries(parts, "carried")
    ways, places = _exits(parts)
    has_a_room = ways or places or things is not None or any(part.role == "place" for part in parts)
    found = _title(parts, is_sure=bool(has_a_room))
    if found is None and may_be_a_room:
        found = _place_in_prose(parts)
    if found is None:
        return Layout(_prose(parts), things=things, carried=carried)
    at, title = found
    prose = re.sub(rf"(?i)\bthe {re.escape(title)}\b", "this room", _prose(parts[at:], title))
    return Layout(_prose(parts[:at]), title, prose, things, ways, (*places, *other_ways(prose)), carried)


def listing(things: list[str]) -> str:
    return f"You can see {with_articles(things)} here." if things else ""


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
    for command in entries(parts, "commands") or ():
        places += filter(None, [place_in(command)])
    return tuple(dict.fromkeys(ways)), tuple(dict.fromkeys(places))


def _places_in_prose(parts: tuple[Part, ...]) -> list[str]:
    """As in "Paths lead to the Mill and the Ford", where no direction is given."""
    prose = " ".join(part.text for part in parts if not part.role)
    lists = () if ways_mentioned(prose) else _LEADING_TO.findall(prose)
    return [entry for each in lists for entry in Part("exits", each).entries if len(entry.split()) < 5]


def _title(parts: tuple[Part, ...], *, is_sure: bool) -> tuple[int, str] | None:
    """Where the room begins, and its name. `is_sure` if some field shows that there is a room."""
    for at, part in enumerate(parts):
        if part.role == "place" and part.entries:
            return at, without_article(part.entries[0])
    prose = [(at, part.text) for at, part in enumerate(parts) if not part.role and is_sure]
    listed_at = next((at for at, part in enumerate(parts) if part.role in ("things", "exits")), len(parts))
    headings = [(at, title) for at, line in prose if at < listed_at and (title := _heading(line))]
    heading = next((each for each in reversed(headings) if not _is_a_banner(parts, *each)), None)
    named = [(at, place) for at, line in prose if (place := place_named(line[:1].upper() + line[1:]))]
    if heading and (not named or 0 < named[-1][0] - heading[0] <= _MOST_LINES_UNDER_A_HEADING):
        return heading
    beside_exits = (
        (at, untitled_scene(f"{line} Exits: north", "")) for at, line in prose if at + 1 == listed_at
    )
    return next(reversed(named or [(at, scene.title) for at, scene in beside_exits if scene]), None)


def _place_in_prose(parts: tuple[Part, ...]) -> tuple[int, str] | None:
    """A paragraph with no heading that tells of ways out is about the place that it first speaks of."""
    text = "\n".join(part.text for part in parts if not part.role)
    if scene_in(text) or is_error(text):
        return None
    for at, (role, line) in reversed(list(enumerate(parts))):
        first, *rest = sentences(line)
        if not role and tells_of_ways(" ".join(rest)) and not sounds_negative(first):
            phrases = (each.words for each in phrases_in(first) if each.has_article and not each.is_new)
            if place := place_named(line) or next(phrases, ""):
                return at, place
    return None


def tells_of_ways(text: str) -> bool:
    return bool(ways_mentioned(text) or other_ways(text))


def other_ways(text: str) -> list[str]:
    """The directions of a train, a ship or a corridor."""
    return [way for each in _OTHER_WAYS.findall(text) for way in words_of(each) if way not in ("and", "or")]


def _heading(line: str) -> str:
    found = _TITLE.fullmatch(line.strip())
    return (
        found["title"]
        if found and not (is_error(found["title"]) or _NO_HEADING.match(found["title"]))
        else ""
    )


def _is_a_banner(parts: tuple[Part, ...], at: int, title: str) -> bool:
    return is_banner(
        Scene(title, "".join(part.text for part in parts[at + 1 : at + 2] if not part.role), "", "")
    )


def _prose(parts: tuple[Part, ...], title: str = "") -> str:
    lines = [part.text * (part.role != "goal") for part in parts if part.role in ("", "description", "goal")]
    if title and lines and _heading(lines[0]) == title:
        del lines[0]
    return "\n".join(map(with_plain_sightings, lines)).strip("\n")


def with_plain_sightings(line: str) -> str:
    """With a line of its own, in a story's words, for each sentence such as "You notice a key nearby"."""
    if _ONLY_DECORATION.fullmatch(line):
        return ""
    line = _INSIDE.sub(r"\g<outer> here. In the \g<outer> is \g<inner>.", line)
    said = [(each, _SIGHT.fullmatch(each.strip())) for each in sentences(line)]
    lists = [f"You can see {sight['things']} here." for _, sight in said if sight]
    prose = [_as_exits(each) for each, sight in said if not sight]
    return "\n".join(filter(None, [" ".join(prose), *lists]))


def _as_exits(sentence: str) -> str:
    """In "The hollow lies south", the hollow is another room and no thing of this one."""
    sentence = _A_ROOM_BEYOND.sub(r"a way \1", sentence)
    ways = exits_in(sentence) + _ABOVE_OR_BELOW.findall(sentence)
    is_of_rooms = sentence.startswith(("The ", "To the ")) and not _WITH_A_THING.search(sentence)
    return (
        f"You can go {' or '.join(ways)}." if ways and is_of_rooms and not place_named(sentence) else sentence
    )

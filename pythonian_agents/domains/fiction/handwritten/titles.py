"""Where in a reply a room begins, and what it is called."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from pythonian_agents.domains.fiction.handwritten.fields import Part
from pythonian_agents.domains.fiction.handwritten.prose import tells_of_ways
from pythonian_agents.domains.fiction.replies import is_error, sounds_negative
from pythonian_agents.domains.fiction.scenes import Scene, is_banner, place_named, scene_in, untitled_scene
from pythonian_agents.english.descriptions import phrases_in
from pythonian_agents.english.text import sentences, without_article

_HEADING = re.compile(
    r"[-=#*~<>\[( ]*(?!(?i:you|i|there|welcome)\b)(\w[\w' -]{0,48}?)(?: \|.*| \(.*\))?[-=#*~<>\]) ]*"
)
_HEADING_IN_LINE = re.compile(r"([A-Z]\w+(?: [A-Z0-9]\w*){0,2}|[A-Z]\w+ (?!\w+s\b)[a-z]+)[.:] (?=[A-Z])")
_MOST_LINES_UNDER_A_HEADING = 2
_ARRIVAL = re.compile(
    r"\b(?:You have (?:entered|reached|arrived (?:in|at))|(?:I was|You were|[Uu]r|[Yy]oure) (?:in|at))"
    r" (?=the )"
)


class Title(NamedTuple):
    at: int
    """The first of the room's parts."""
    words: str


def title_among_fields(parts: tuple[Part, ...]) -> Title | None:
    """Where some field shows that there is a room."""
    for at, part in enumerate(parts):
        if part.role == "place" and part.entries:
            return Title(at, without_article(part.entries[0]))
    listed_at = next((at for at, part in enumerate(parts) if part.role in ("things", "exits")), len(parts))
    heading = max(_headings(parts[:listed_at]), default=None)
    named = max((Title(at, place) for at, line in _prose(parts) if (place := place_in(line))), default=None)
    if heading and (not named or 0 < named.at - heading.at <= _MOST_LINES_UNDER_A_HEADING):
        return heading
    return named or _before_a_list(parts, listed_at)


def title_in_prose(parts: tuple[Part, ...]) -> Title | None:
    """A paragraph with no heading that tells of ways out is about the place that it first speaks of."""
    text = "\n".join(line for _, line in _prose(parts))
    scene = scene_in(text)
    if is_error(text) or (scene and not is_banner(scene)):
        return None
    return max((Title(at, place) for at, line in _prose(parts) if (place := _topic(line))), default=None)


def heading_in(line: str) -> str:
    found = _HEADING.fullmatch(line.strip())
    return found[1] if found and not is_error(found[1]) else ""


def place_in(line: str) -> str:
    return place_named(_ARRIVAL.sub("You are in ", line[:1].upper() + line[1:]))


def _prose(parts: tuple[Part, ...]) -> Iterator[tuple[int, str]]:
    return ((at, part.text) for at, part in enumerate(parts) if not part.role)


def _headings(parts: tuple[Part, ...]) -> Iterator[Title]:
    lines = dict(_prose(parts))
    for at, line in lines.items():
        if (words := heading_in(line)) and not is_banner(Scene(words, lines.get(at + 1, ""), "", "")):
            yield Title(at, words)


def _before_a_list(parts: tuple[Part, ...], listed_at: int) -> Title | None:
    """As in "A dusty hall. Exits: north"."""
    scene = untitled_scene(f"{dict(_prose(parts)).get(listed_at - 1, '')} Exits: north", "")
    return scene and Title(listed_at - 1, scene.title)


def _topic(line: str) -> str:
    first, *rest = sentences(line)
    if not tells_of_ways(" ".join(rest)):
        return ""
    if (place := place_in(line)) or sounds_negative(first):
        return place
    heading = _HEADING_IN_LINE.match(line)
    known = (phrase.words for phrase in phrases_in(first) if phrase.has_article and not phrase.is_new)
    return heading[1] if heading else next(known, "")

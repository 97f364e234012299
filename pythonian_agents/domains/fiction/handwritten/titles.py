"""Where in a reply a room begins, and what it is called."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from pythonian_agents.domains.fiction.handwritten.fields import Part
from pythonian_agents.domains.fiction.handwritten.place_names import (
    likeliest_place,
    place_by_its_noun,
    place_in,
)
from pythonian_agents.domains.fiction.handwritten.prose import tells_of_ways
from pythonian_agents.domains.fiction.replies import is_error, sounds_negative
from pythonian_agents.domains.fiction.scenes import Scene, is_banner, scene_in, untitled_scene
from pythonian_agents.english.text import sentences, without_article

_HEADING = re.compile(
    r"[-=#*~<>|\[( ]*(?!(?i:you|i|there|welcome)\b)(\w[\w' -]{0,48}?)(?: \|.*| \(.*\))?[-=#*~<>\]) ]*"
)
_MOST_LINES_UNDER_A_HEADING = 2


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
    above = parts[:listed_at]
    named = named or _opening_a_paragraph(above, place_by_its_noun) or _before_a_list(parts, listed_at)
    is_laid_out = all(any(part.role == role for part in parts) for role in ("things", "exits"))
    return named or (_opening_a_paragraph(above, likeliest_place) if is_laid_out else None)


def title_in_prose(parts: tuple[Part, ...]) -> Title | None:
    """A paragraph with no heading that tells of ways out is about the place that it first speaks of."""
    text = "\n".join(line for _, line in _prose(parts))
    scene = scene_in(text)
    if is_error(text) or (scene and not is_banner(scene)):
        return None
    ends = [at for at, line in _prose(parts) if _tells_of_ways_out(line)]
    above = parts[: max(ends, default=-1) + 1]
    named = max((Title(at, place) for at, line in _prose(above) if (place := place_in(line))), default=None)
    heading = min((each for each in _headings(above[:-1]) if len(each.words.split()) <= 3), default=None)
    topic = max((Title(at, place) for at, line in _prose(above) if (place := _topic(line))), default=None)
    return named or heading or topic or _opening_a_paragraph(above, place_by_its_noun)


def _tells_of_ways_out(line: str) -> bool:
    return any(tells_of_ways(each) and not sounds_negative(each) for each in sentences(line))


def _topic(line: str) -> str:
    has_ways = _tells_of_ways_out(" ".join(sentences(line)[1:]))
    return place_by_its_noun(line) or likeliest_place(line) if has_ways else ""


def heading_in(line: str) -> str:
    found = _HEADING.fullmatch(line.strip())
    return found[1] if found and not is_error(found[1]) else ""


def _prose(parts: tuple[Part, ...]) -> Iterator[tuple[int, str]]:
    return ((at, part.text) for at, part in enumerate(parts) if not part.role)


def _headings(parts: tuple[Part, ...]) -> Iterator[Title]:
    lines = dict(_prose(parts))
    for at, line in lines.items():
        if (words := heading_in(line)) and not is_banner(Scene(words, lines.get(at + 1, ""), "", "")):
            yield Title(at, words)


def _opening_a_paragraph(parts: tuple[Part, ...], name: Callable[[str], str]) -> Title | None:
    """In the last paragraph that begins with a name."""
    lines = {at: line for at, line in _prose(parts) if re.search(r"\w", line)}
    firsts = (at for at in lines if at - 1 not in lines)
    return max((Title(at, words) for at in firsts if (words := name(lines[at]))), default=None)


def _before_a_list(parts: tuple[Part, ...], listed_at: int) -> Title | None:
    """As in "A dusty hall. Exits: north"."""
    scene = untitled_scene(f"{dict(_prose(parts)).get(listed_at - 1, '')} Exits: north", "")
    return scene and Title(listed_at - 1, scene.title)

"""A room's heading and description, picked out of a reply."""

from __future__ import annotations

import re
from typing import NamedTuple

from pythonian_agents.english.commands import direction_of
from pythonian_agents.english.lexicon import FUNCTION_WORDS

_POSTURE = re.compile(r" ?\((?:on|in|as|inside|sitting|lying|standing) .*\)$|, (?:on|in) the [a-z ]+$")
_FRAME = re.compile(r"^(?:<<+|[-=\[]+) *| *(?:>>+|[-=\]]+)$")
_TITLE = re.compile(r"[A-Z0-9][\w'\",./&#() -]{1,58}")
_BANNER = re.compile(r"\b(?:Release|Serial|Copyright|Version|Revision|[Ii]nterpreter|Interactive)\b|^[Bb]y ")
_LISTING = re.compile(r"(?:You can (?:also )?see|There is) [^.]* here\b[^.]*\.$")
_COMPASS = re.compile(
    r"\b(north|south)[- ]?(east|west)|\b(north|south|east|west)(?!ern (?:end|side|edge|part))"
)
_SHORT_COMPASS = re.compile(r"(?<![\w'.])(?:[NS][EW]|[NSEW](?=[,. ]))\b")
_LETTERS = {"N": "north", "S": "south", "E": "east", "W": "west"}
_GOING = (
    r"\b(?:lead|go\b|goes|going|stair|climb|wind(?:s|ing)|slop|continu|way\b|exit|ladder|steps|runs|head(?:s|ing)"
    r"|spiral|north|south|east|west)[^.]{0,30}?"
)
_OTHER_WAYS = {
    "up": re.compile(rf"{_GOING}\bup\b|\bup(?:ward|stairs)|\bascend|\bup (?:and|or) down"),
    "down": re.compile(rf"{_GOING}\bdown\b|\bdown(?:ward|stairs)|\bdescend"),
}
_EXITS = re.compile(r"\bexits?(?: are)?:([^.\n]*)")
_NOTICE = re.compile(r"\[[^\]]*\]")


class Scene(NamedTuple):
    title: str
    description: str
    """The first paragraph; empty where the game left it out."""
    rest: str
    """What follows it: things, and events."""
    before: str
    """What the game said above the heading."""


def scene_in(text: str, heading: str = "") -> Scene | None:
    """The last room that a reply describes. `heading` is the status line's, where there is one."""
    lines = text.splitlines()
    titles = [_bare(line) for line in lines]
    named = title_key(_bare(heading))
    places = [at for at, title in enumerate(titles) if named and title_key(title) == named]
    places = places or [at for at, title in enumerate(titles) if _heads_a_room(lines, at, title)]
    if not places:
        return None
    at = places[-1]
    body = lines[at + 1 :]
    described = bool(body) and not _LISTING.match(body[0])
    description = body[0].strip() if described else ""
    return Scene(
        titles[at], description, _NOTICE.sub("", "\n".join(body[described:])), "\n".join(lines[:at]).strip()
    )


def untitled_scene(text: str, heading: str) -> Scene:
    """For a reply that is known to describe a room, though it has no heading."""
    description, _, rest = text.strip().partition("\n")
    opening_words = " ".join(re.findall(r"[\w'-]+", description.partition(".")[0])[:8])
    return Scene(_bare(heading) or opening_words or "Somewhere", description, rest, "")


def title_key(title: str) -> str:
    """Inform gives a room an article when the player is in or on something there."""
    return title.lower().removeprefix("the ")


def ways_mentioned(text: str) -> list[str]:
    lower = text.lower()
    ways = ["".join(parts) for parts in _COMPASS.findall(lower)]
    ways += ["".join(_LETTERS[letter] for letter in short) for short in _SHORT_COMPASS.findall(text)]
    ways += [way for way, pattern in _OTHER_WAYS.items() if pattern.search(lower)]
    listed = (direction_of(word) for exits in _EXITS.findall(lower) for word in re.findall("[a-z]+", exits))
    return list(dict.fromkeys([*ways, *filter(None, listed)]))


def _bare(line: str) -> str:
    return _POSTURE.sub("", _FRAME.sub("", line.strip()[:200]))


def _heads_a_room(lines: list[str], at: int, title: str) -> bool:
    if (
        lines[at].startswith("  ")
        or not _TITLE.fullmatch(title)
        or title[-1] in '.,"'
        or _BANNER.search(title)
    ):
        return False
    words = title.split()
    small = [word for word in words if word[0].islower() and word not in FUNCTION_WORDS]
    below = lines[at + 1].strip() if at + 1 < len(lines) else ""
    if len(words) > 8 or _BANNER.search(below):
        return False
    if below:
        return len(small) <= 3 and below[-1] in ".!?\")':"
    return not small and not title.isupper() and not any(line.strip() for line in lines[:at])

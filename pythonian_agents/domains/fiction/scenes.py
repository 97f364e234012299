"""A room's heading and description, picked out of a reply."""

from __future__ import annotations

import re
from collections.abc import Callable
from itertools import chain, dropwhile
from typing import NamedTuple

from pythonian_agents.domains.fiction.replies import is_error
from pythonian_agents.english.commands import direction_of
from pythonian_agents.english.lexicon import FUNCTION_WORDS
from pythonian_agents.english.noun_phrases import without_adjective_commas
from pythonian_agents.english.text import has_article, sentences, without_article, word_set, words_of

_POSTURE = re.compile(
    r" ?\((?:You are )?(?:on|in|as|inside|sit|stand|[a-z]+ing) .*\)$"
    r"|, (?:(?:on|in|inside|under|behind) (?:the|an?|your) [a-z' -]+|[a-z]+ing\b[a-z' -]*)$"
)
_SEAT = re.compile(r"(?:, | \((?:You are )?)(?:in|on) the ([\w' -]+)\.?\)?\s*$")
_FRAME = re.compile(
    r"^(?:<<+|[-=\[#*~_>|]+|(?i:location|room|place):)[-=#*~ ]*|[-=#*~ ]*(?:>>+|[-=\]#*~_|]+)$"
)
_IN_BRACKETS = re.compile(r"^\(([^().!?]+)\)$")
_RULE = re.compile(r"[-=~*_#]{3,}")
_TITLE = re.compile(r"[A-Z0-9][\w'\",./&#() -]{0,57}[\w'/&#()-]")
_BANNER = re.compile(r"\b(?:Release|Serial|Copyright|Version|Revision|[Ii]nterpreter|Interactive)\b|^[Bb]y ")
_RELEASE = re.compile(r"\bSerial number \d")
_NO_PLACE = re.compile(
    r"welcome (?:to|back)\b|you\b|i\b|(?:welcome|help|hints?|inventory|(?:\w+ )?commands|instructions"
    r"|usage|note|warning|score.*|goal|task|objective|credits|about|game over|the end"
    r"|congratulations|victory)$",
    re.IGNORECASE,
)
_ABOUT_THE_GAME = re.compile(
    r"\b(?:game|text adventure|adventure by|to (?:win|play|begin)|your (?:goal|task|objective))\b|^type\b",
    re.IGNORECASE,
)
_GAME_TITLE = re.compile(r"(?:\S+ ){1,2}(?:world|quest|adventure|game)", re.IGNORECASE)
_PROSE = re.compile(r"[.!?\")':]$|[.!?] |\bexits?\b", re.IGNORECASE)
_WHERE_ONE_IS = re.compile(
    r"(?:^|(?<=[.!?] ))(?:(?:You(?: are|'re)|I(?: am|'m))(?: now| back| standing)?"
    r" (?:in|inside|outside|at|on|by)"
    r"|You (?:stand|find yourself) (?:in|at|on)|You (?:enter|arrive (?:in|at))|This room is called)"
    r" (?:the (?:middle|cent(?:er|re)) of )?(?:the|an?|your) (?P<place>[\w' -]{2,60})",
    re.MULTILINE,
)
_AFTER_A_PLACE = re.compile(
    r" (?:with|and|where|which|that|near|by|in|on|at|to|between|-|of an?|full|\w{2,}ed by)\b.*"
)
_PART_OF_A_PLACE = re.compile(r"\b(north|south|east|west|edge|end|side|foot|top|door) of an? ")
_FIRST_NOUN = re.compile(r"\b(?:[Tt]he|[Tt]his|[Aa]n?) (?!is\b)(\w+)")
_PREDICAMENTS = word_set("hurry mood way right wrong lead list track mission quest game dark end own")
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
_LINES_ABOVE_A_LOOK = 4
_NOTICE = re.compile(r"\[[^\]]*\]")


class Scene(NamedTuple):
    title: str
    description: str
    """The first paragraph; empty where the game left it out."""
    rest: str
    """What follows it: things, and events."""
    before: str
    """What the game said above the heading."""
    seat: str = ""
    """What the heading says that the player is in or on."""
    is_shown: bool = True
    """False where only the room's name is known, so that nothing can be missed in it."""


def scene_in(
    text: str, heading: str = "", *, first: bool = False, is_known: Callable[[str], bool] = lambda _: False
) -> Scene | None:
    """The last or `first` room that a reply gives a heading.

    `heading` is the status line's, if there is one. `is_known` tells the titles of rooms already seen.
    """
    lines = [line for line in text.splitlines() if not _RULE.fullmatch(line.strip())]
    order = range(len(lines))
    order = order[:_LINES_ABOVE_A_LOOK] if first else order[::-1]
    at = _heading_line(lines, title_key(_bare(heading)), order, is_known)
    if at is None:
        return None
    body = lines[at + 1 :]
    if not heading:  # Only an interpreter, which has a status line, is known to leave no gap.
        body = list(dropwhile(lambda line: not line.strip(), body))
    described = bool(body) and not _LISTING.match(body[0])
    description = body[0].strip() if described else ""
    rest = _NOTICE.sub("", "\n".join(body[described:]))
    seat = _SEAT.search(lines[at])
    return Scene(_bare(lines[at]), description, rest, "\n".join(lines[:at]).strip(), seat[1] if seat else "")


def untitled_scene(text: str, heading: str, *, is_sure: bool = False) -> Scene | None:
    """The room in a reply with no heading, if the status line or the text names it.

    `is_sure` if the text is known to be of a room, so that its first noun will do for a name.
    """
    lines = text.strip().splitlines() or [""]
    at = next((at for at, line in enumerate(lines) if place_named(line)), 0)
    title = _bare(heading) or place_named(lines[at]) or _opening_phrase(text, is_sure=is_sure)
    rest = lines[at + 1 :]
    return Scene(title, lines[at].strip(), "\n".join(rest), "\n".join(lines[:at])) if title else None


def place_named(text: str) -> str:
    """The place in "You are in the hall", or nothing."""
    found = _WHERE_ONE_IS.search(without_adjective_commas(text))
    words = _PART_OF_A_PLACE.sub(r"\1 of the ", found["place"]) if found else ""
    place = _AFTER_A_PLACE.sub("", words).strip()
    return "" if place.rpartition(" ")[2] in _PREDICAMENTS else place


def is_in_brief(scene: Scene) -> bool:
    """Whether a room with no heading is only named, as one is on a later visit: "You are in the hall."."""
    found = _WHERE_ONE_IS.match(scene.description)
    is_named = found is not None and " the " in found[0] and place_named(scene.description) == scene.title
    return is_named and len(sentences(scene.description)) == 1 and not ways_mentioned(scene.description)


def is_banner(scene: Scene) -> bool:
    """Whether a heading, or what stands right under it, speaks of the game and of no place."""
    is_past_the_banner = _RELEASE.search(scene.before)
    is_about_the_game = not is_past_the_banner and _ABOUT_THE_GAME.search(scene.description)
    return bool(_GAME_TITLE.fullmatch(scene.title)) or (
        bool(is_about_the_game) and not tells_of_a_place(scene._replace(rest=""))
    )


def tells_of_a_place(scene: Scene) -> bool:
    text = f"{scene.description}\n{scene.rest}"
    return bool(place_named(text) or exits_listed(text) or _LISTING.search(text))


def title_key(title: str) -> str:
    """Inform gives a room an article when the player is in or on something there."""
    return title.lower().removeprefix("the ")


def ways_mentioned(text: str) -> list[str]:
    lower = text.lower()
    ways = ["".join(parts) for parts in _COMPASS.findall(lower)]
    ways += ["".join(_LETTERS[letter] for letter in short) for short in _SHORT_COMPASS.findall(text)]
    ways += [way for way, pattern in _OTHER_WAYS.items() if pattern.search(lower)]
    return list(dict.fromkeys([*ways, *exits_listed(text)]))


def exits_listed(text: str) -> list[str]:
    words = (word for exits in _EXITS.findall(text.lower()) for word in words_of(exits))
    return list(filter(None, map(direction_of, words)))


def _bare(line: str) -> str:
    return _POSTURE.sub("", _IN_BRACKETS.sub(r"\1", _FRAME.sub("", line.strip()[:200])))


def _opening_phrase(text: str, *, is_sure: bool) -> str:
    """What "A dusty hall. Exits: north" or "The passage forks" begins with."""
    first = sentences(text.strip().partition("\n")[0])[0]
    if has_article(first) and exits_listed(text):
        return _AFTER_A_PLACE.sub("", " ".join(words_of(without_article(first))[:8]))
    named = _FIRST_NOUN.search(first) if is_sure else None
    return named[1] if named else ""


def _heading_line(lines: list[str], named: str, order: range, is_known: Callable[[str], bool]) -> int | None:
    by_name = (at for at in order if named and title_key(_bare(lines[at])) == named)
    by_looks = (at for at in order if _heads_a_room(lines, at) or (not named and _names(lines[at], is_known)))
    return next(chain(by_name, by_looks), None)


def _names(line: str, is_known: Callable[[str], bool]) -> bool:
    return not line.startswith(" ") and not line[:1].islower() and is_known(title_key(_bare(line)))


def _heads_a_room(lines: list[str], at: int) -> bool:
    title = _bare(lines[at])
    if lines[at].startswith(("  ", "(")) or not _is_title(title):
        return False
    below, further = map(str.strip, [*lines[at + 1 : at + 3], "", ""][:2])
    if below:
        return _lower_case_words(title) <= 3 and _describes(below)
    # With nothing right under it, a heading has to be plain to see.
    is_set_apart = title != lines[at].strip() or not "".join(lines[:at]).strip()
    is_plain = (is_set_apart or bool(place_named(further))) and not _lower_case_words(title)
    return is_plain and (not further or _describes(further))


def _is_title(title: str) -> bool:
    is_message = _BANNER.search(title) or _NO_PLACE.match(title) or is_error(title)
    return bool(_TITLE.fullmatch(title)) and len(title.split()) <= 8 and not is_message


def _describes(line: str) -> bool:
    return bool(_PROSE.search(line)) and not (_BANNER.search(line) or is_error(line))


def _lower_case_words(title: str) -> int:
    return sum(word[0].islower() and word not in FUNCTION_WORDS for word in title.split())

"""What a story printed, read as a player reads it: the text, the status line, the score and the ending."""

from __future__ import annotations

import re
from typing import NamedTuple

from envs.characters import ESCAPE

_COLUMNS = re.compile(r"\s{2,}|\n")
_STATUS_SCORE = re.compile(r"(?:score|points)\s*:?\s*(-?\d+)|(?<![\d/])(-?\d+)\s*/\s*\d+$", re.IGNORECASE)
_CLOCK_OR_COUNT = re.compile(r"\d:\d\d|^(?:(?:score|moves|turns|time):?)?[-\d/ ]+$", re.IGNORECASE)
_STATED_SCORE = re.compile(
    r"(?:you(?: have|'ve)?(?: so far)? scored|your score (?:is|was|would be))(?: a total of)? (-?\d+)"
    r"(?:[^.\d]{0,30}(?:out of|of a possible|total of)[^.\d]{0,25}(\d+))?",
    re.IGNORECASE,
)
_BANNER = re.compile(r"\*{3,}[ \t]*([^*\n]*\w[^*\n]*?)[ \t]*\*{3,}")
_DEATH = re.compile(r"\b(?:died|dead|killed|perished)\b", re.IGNORECASE)
_DEFEAT = re.compile(r"\b(?:lost|lose|failed)\b", re.IGNORECASE)
_VICTORY = re.compile(r"\b(?:won|win|victory|victorious|congratulations|succeeded)\b", re.IGNORECASE)


class Screen(NamedTuple):
    text: str
    status: list[str]
    """The pieces of the status line as last drawn; empty if this reply didn't draw it."""


def read_screen(output: str) -> Screen:
    text, *pieces = output.split(ESCAPE)
    status: list[str] = []
    upper: list[str] = []
    drawn = True
    for piece in pieces:
        where, words = piece[:1], piece[1:]
        if where == "w":
            text += words
            drawn = True
        elif words := words.strip():
            if where == "u":
                upper.append(words)
            else:
                status = [words] if drawn else [*status, words]
                drawn = False
    text = text.rstrip()
    unprompted = text.rstrip(">")
    prose = (text if unprompted[-1:].strip() else unprompted).rstrip().lstrip("\n")
    # Below the status line lie menus, which are all that there is to read, and ornaments, which are not.
    return Screen(prose or "\n".join(upper), [cell for words in status for cell in _COLUMNS.split(words)])


def place_in(status: list[str]) -> str:
    """Empty if only the clock or the score was drawn again, as some stories do while the place stays."""
    place = "" if not status or _CLOCK_OR_COUNT.search(status[0]) else status[0]
    return place[3:-3] if place.startswith("-= ") and place.endswith(" =-") else place


def score_in(status: list[str]) -> int | None:
    found = _STATUS_SCORE.search("  ".join(status[1:]))
    return int(found[1] or found[2]) if found else None


def stated_score(text: str) -> tuple[int | None, int | None]:
    """The score and the maximum, from the reply to `score` or from a game's last words."""
    found = _STATED_SCORE.search(text)
    return (int(found[1]), int(found[2] or 0) or None) if found else (None, None)


class Signs(NamedTuple):
    """What a reply says of an ending. Only the last question proves that the game is over."""

    death: bool
    defeat: bool
    victory: bool
    the_end: bool
    """TextWorld's banner for a win, which another story may use for any ending."""
    last_question: bool


_NO_SIGNS = Signs(False, False, False, False, False)


def signs_of_ending(text: str) -> Signs:
    if "***" not in text and "QUIT" not in text:
        return _NO_SIGNS
    banners = _BANNER.findall(text)
    last_banner = banners[-1] if banners else ""
    line = text.rpartition("\n")[2].strip()
    # After its banner, an old TextWorld story offers nothing but QUIT.
    offers_a_way_out = "QUIT" in line and (bool(banners) or ("RESTART" in line and "RESTORE" in line))
    return Signs(
        death=any(map(_DEATH.search, banners)),
        defeat=bool(_DEATH.search(last_banner) or _DEFEAT.search(last_banner)),
        victory=bool(_VICTORY.search(last_banner)),
        the_end=last_banner.lower() == "the end",
        last_question=offers_a_way_out and line.endswith(("?", ":", ")", "]")),
    )

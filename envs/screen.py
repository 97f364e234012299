"""What a story printed, read as a player reads it: the text, the status line, the score and the ending."""

from __future__ import annotations

import re
from typing import NamedTuple

from envs.frotz import MARK
from envs.interface import State

_PROMPT = re.compile(r"(?:^|(?<=\s))>+$")
_COLUMNS = re.compile(r"\s{2,}|\n")
_STATUS_SCORE = re.compile(r"(?:score|points)\s*:?\s*(-?\d+)|(?<![\d/])(-?\d+)\s*/\s*\d+$", re.IGNORECASE)
_STATED_SCORE = re.compile(
    r"(?:you(?: have|'ve)?(?: so far)? scored|your score (?:is|was|would be))(?: a total of)? (-?\d+)"
    r"(?:[^.\d]{0,30}(?:out of|of a possible|total of)[^.\d]{0,25}(\d+))?",
    re.IGNORECASE,
)
_BANNER = re.compile(r"\*{3,}[ \t]*([^*\n]*\w[^*\n]*?)[ \t]*\*{3,}")
_DEATH = re.compile(r"\b(?:died|dead|lost|lose|killed|failed)\b", re.IGNORECASE)
_VICTORY = re.compile(
    r"\b(?:won|win|victory|victorious|congratulations|succeeded)\b|^the end$", re.IGNORECASE
)


class Screen(NamedTuple):
    text: str
    status: list[str]
    """The pieces of the status line as last drawn; empty if this reply didn't draw it."""


def read_screen(output: bytes) -> Screen:
    text, *pieces = output.split(MARK)
    status: list[bytes] = []
    upper: list[bytes] = []
    drawn = True
    for piece in pieces:
        where, words = piece[:1], piece[1:]
        if where == b"w":
            text += words
            drawn = True
        elif words := words.strip():
            if where == b"u":
                upper.append(words)
            else:
                status = [words] if drawn else [*status, words]
                drawn = False
    prose = _PROMPT.sub("", text.decode("latin-1").rstrip()).rstrip().lstrip("\n")
    # Below the status line lie menus, which are all that there is to read, and ornaments, which are not.
    prose = prose or b"\n".join(upper).decode("latin-1")
    return Screen(prose, [cell for words in status for cell in _COLUMNS.split(words.decode("latin-1"))])


def place_in(status: list[str]) -> str:
    place = status[0]
    return place[3:-3] if place.startswith("-= ") and place.endswith(" =-") else place


def score_in(status: list[str]) -> int | None:
    found = _STATUS_SCORE.search("  ".join(status[1:]))
    return int(found[1] or found[2]) if found else None


def stated_score(text: str) -> tuple[int | None, int | None]:
    """The score and the maximum, from the reply to `score` or from a game's last words."""
    found = _STATED_SCORE.search(text)
    return (int(found[1]), int(found[2] or 0) or None) if found else (None, None)


def ending(text: str, full_marks: bool, *, quit: bool = False) -> State:
    """How the game stands after this reply. An ending that claims no victory is a loss."""
    banners = _BANNER.findall(text) if "***" in text else []
    if not (quit or _is_last_question(text.rpartition("\n")[2].strip())):
        # Infocom's games may bring the player back to life; Jericho counts the death all the same.
        return "lost" if "You have died" in banners else "playing"
    if banners and _DEATH.search(banners[-1]):
        return "lost"
    return "won" if full_marks or (banners and _VICTORY.search(banners[-1])) else "lost"


def _is_last_question(line: str) -> bool:
    offers_the_ways_out = "RESTART" in line and "RESTORE" in line and "QUIT" in line
    return offers_the_ways_out and line.endswith(("?", ":", ")", "]"))

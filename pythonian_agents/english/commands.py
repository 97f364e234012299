"""The parts of a typed command."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

CARDINALS = ("north", "east", "south", "west")
DIAGONALS = ("northeast", "northwest", "southeast", "southwest")
WAYS = (*CARDINALS, *DIAGONALS, "up", "down", "in", "out")

_SHORT_WAYS = ("n", "e", "s", "w", "ne", "nw", "se", "sw", "u", "d", "inside", "outside")
_WAY_CALLED = dict(zip(WAYS + _SHORT_WAYS, WAYS * 2, strict=True))
_SAME_VERB = {
    **dict.fromkeys(("x", "look at", "l at", "inspect"), "examine"),
    **dict.fromkeys(("get", "pick up", "grab"), "take"),
    **dict.fromkeys(("i", "inv"), "inventory"),
    **dict.fromkeys(("kill", "fight"), "attack"),
    "l": "look",
    "insert": "put",
    "place": "put",
    "put down": "drop",
    "put on": "wear",
    "shut": "close",
    "switch on": "turn on",
    "switch off": "turn off",
}
_PARTICLE = "on|off|in|into|under|behind|at|to|up|down|through|out|over|inside|from|about"
_COMMAND = re.compile(
    rf"(\S+(?: (?:{_PARTICLE})\b)?) ?(.*?)(?: (with|in|into|on|onto|to|at|from|about|for|under) (.+))?"
)


class Command(NamedTuple):
    verb: str
    """With its particle, as in "turn on"; synonyms are made one."""
    direct: str = ""
    preposition: str = ""
    indirect: str = ""


@lru_cache(maxsize=4096)
def parse(command: str) -> Command:
    words = [word for word in command.lower().rstrip(" .").split() if word not in ("the", "a", "an")]
    found = _COMMAND.fullmatch(" ".join(words))
    if found is None:
        return Command("")
    verb, direct, preposition, indirect = found.groups("")
    return Command(_SAME_VERB.get(verb, verb), direct, preposition, indirect)


@lru_cache(maxsize=4096)
def direction_of(command: str) -> str | None:
    """The direction in "n", "north" or "go north"; None for any other command."""
    match command.lower().rstrip(" .").split():
        case [word] | ["go" | "walk" | "run", word]:
            return _WAY_CALLED.get(word)
    return None

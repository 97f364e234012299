"""The parts of a typed command."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from memory.relations import DIRECTIONS
from pythonian_agents.english.text import ARTICLES, word_set

CARDINALS = ("north", "east", "south", "west")
DIAGONALS = ("northeast", "northwest", "southeast", "southwest")
WAYS = (*CARDINALS, *DIAGONALS, "up", "down", "in", "out")

_SHORT_WAYS = ("n", "e", "s", "w", "ne", "nw", "se", "sw", "u", "d", "inside", "outside")
_WAY_CALLED = dict(zip(DIRECTIONS + _SHORT_WAYS, DIRECTIONS + WAYS, strict=True))
_VERBS = {
    "again": "g",
    "attack": "kill, fight",
    "close": "shut",
    "drop": "put down",
    "examine": "x, look at, l at, inspect",
    "inventory": "i, inv, take inventory",
    "look": "l",
    "put": "insert, place",
    "take": "get, pick up, grab",
    "turn off": "switch off",
    "turn on": "switch on",
    "wear": "put on",
}
_PARTICLES = word_set("on off in into under behind at to up down through out over inside from about")
_MOVABLE_PARTICLES = word_set("on off up down")
_PREPOSITIONS = word_set("with in into on onto in/on to at from about for under over behind through off")
_END_OF_COMMAND = re.compile(r"\.|\bthen\b")


class Command(NamedTuple):
    verb: str = ""
    """With its particle, as in "turn on"; synonyms are made one."""
    direct: str = ""
    preposition: str = ""
    indirect: str = ""

    def __str__(self) -> str:
        return " ".join(filter(None, self))

    @property
    def way(self) -> str | None:
        """The direction in "n", "north" or "go north"; None for any other command."""
        match str(self).split():
            case [word] | ["go" | "walk" | "run" | "move", word] | ["go", "to", word]:
                return _WAY_CALLED.get(word)
        return None


class CommandParser:
    """Parses any verb. A domain may add its own synonyms, and say which prepositions a verb takes.

    `CommandParser({"examine": "read, look in"}, {"examine": "", "take": "from"})` reads "take jack in
    the box" as one noun. A verb that `prepositions` leaves out takes any.
    """

    def __init__(
        self, synonyms: Mapping[str, str] | None = None, prepositions: Mapping[str, str] | None = None
    ) -> None:
        self._verbs = {
            phrase: verb
            for verb, phrases in (*_VERBS.items(), *(synonyms or {}).items())
            for phrase in (verb, *phrases.split(", "))
            if phrase
        }
        self._prepositions = {verb: word_set(words) for verb, words in (prepositions or {}).items()}

    def knows(self, command: Command) -> bool:
        return command.verb in self._verbs or command.way is not None

    def parse(self, command: str) -> Command:
        words = command.lower().rstrip(" .").split()
        # A last word is no article: "take key a".
        verb, rest = self._verb([word for word in words[:-1] if word not in ARTICLES] + words[-1:])
        prepositions = self._prepositions.get(verb, _PREPOSITIONS)
        for at in range(1, len(rest) - 1):
            if rest[at] in prepositions:
                return Command(verb, " ".join(rest[:at]), rest[at], " ".join(rest[at + 1 :]))
        return Command(verb, " ".join(rest))

    def parse_chain(self, line: str) -> list[Command]:
        """Each command in "take key, go north then look". A comma with no verb after it joins nouns."""
        commands: list[str] = []
        for clause in _END_OF_COMMAND.split(line.lower()):
            for at, part in enumerate(filter(str.strip, clause.split(","))):
                if at == 0 or self.knows(self.parse(part)):
                    commands.append(part)
                else:
                    commands[-1] += f" and {part}"
        return [self.parse(command) for command in commands]

    def _verb(self, words: list[str]) -> tuple[str, list[str]]:
        """The verb, and the words that follow it."""
        if len(words) < 2:
            return self._verbs.get("".join(words), "".join(words)), []
        first, second, *rest = words
        if f"{first} {second}" in self._verbs or second in _PARTICLES:
            return self._verbs.get(f"{first} {second}", f"{first} {second}"), rest
        if words[-1] in _MOVABLE_PARTICLES and (verb := self._verbs.get(f"{first} {words[-1]}")):
            return verb, words[1:-1]
        return self._verbs.get(first, first), words[1:]


parse = lru_cache(maxsize=4096)(CommandParser().parse)


@lru_cache(maxsize=4096)
def direction_of(command: str) -> str | None:
    return parse(command).way

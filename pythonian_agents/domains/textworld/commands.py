"""A typed line, understood as Inform's parser would: the reply alone names no direction and no key."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace

from memory.relations import DIRECTIONS

_SHORT = {"n": "north", "s": "south", "e": "east", "w": "west", "u": "up", "d": "down"}
_SHORT |= {"ne": "northeast", "nw": "northwest", "se": "southeast", "sw": "southwest"}
_WAYS = {way: way for way in DIRECTIONS} | _SHORT | {"inside": "in", "outside": "out"}

_SYNONYMS = {
    "go": "go, walk, run, move, enter, cross, go through, go into, go in, walk through, walk into",
    "look": "look, l",
    "inventory": "inventory, inv, i, take inventory",
    "examine": "examine, x, read, watch, describe, check, look at, l at",
    "search": "search, look in, look inside, look into, look through, l in",
    "take": "take, get, carry, hold, pick, pick up, remove",
    "drop": "drop, discard, throw, put down",
    "put": "put, insert",
    "open": "open, unwrap, uncover",
    "close": "close, shut, cover",
    "lock": "lock",
    "unlock": "unlock",
    "eat": "eat, drink, sip, swallow",
    "cut": "slice, dice, chop, cut",
    "cook": "cook",
    "prepare": "prepare",
    "again": "again, g",
    "other": "goal, help, score, wait, z, exit, undo, oops",
}
_VERBS = {phrase: verb for verb, phrases in _SYNONYMS.items() for phrase in phrases.split(", ")}
_PREPOSITIONS = {
    "take": {"from", "off"},
    "drop": {"in", "into", "on", "onto"},
    "put": {"in", "into", "inside", "on", "onto"},
    "cook": {"with", "in", "on", "using"},
    **dict.fromkeys(("open", "lock", "unlock", "cut"), frozenset({"with", "using"})),
}
_FILLERS = {"the", "a", "an", "some", "my"}
_BREAK = re.compile(r"\.|\bthen\b")


@dataclass(frozen=True, slots=True)
class Command:
    verb: str = ""
    """One word for all its synonyms; empty for a verb that isn't known here."""
    noun: str = ""
    preposition: str = ""
    second: str = ""

    @property
    def way(self) -> str | None:
        return self.noun if self.verb == "go" and self.noun in DIRECTIONS else None

    def __str__(self) -> str:
        return " ".join(filter(None, (self.verb, self.noun, self.preposition, self.second)))

    def narrowed(self, answer: str, names: list[str]) -> Command:
        """With the answer to a question about these names, or about a missing noun if there are none."""
        if not self.noun or any(refers_to(self.noun, name) for name in names):
            return replace(self, noun=f"{answer} {self.noun}".strip())
        usual = {"take": "from", "put": "in"}.get(self.verb, "with")
        return replace(self, preposition=self.preposition or usual, second=f"{answer} {self.second}".strip())


def refers_to(typed: str, name: str) -> bool:
    """Any of a name's words will do, in any order."""
    return bool(typed) and set(typed.split()) <= set(name.lower().split())


def parse(line: str) -> list[Command]:
    """Each command in a chain."""
    commands = []
    for clause in _BREAK.split(line.lower()):
        for words in _at_commas(clause):
            commands.append(_command(words))
    return commands


def _at_commas(clause: str) -> list[list[str]]:
    """A comma starts a command where a verb follows; elsewhere it joins nouns."""
    runs: list[list[str]] = []
    for part in clause.split(","):
        words = [word for word in part.split() if word not in _FILLERS or part.endswith(f" {word}")]
        if words and (not runs or words[0] in _VERBS or words[0] in _WAYS):
            runs.append(words)
        elif words:
            runs[-1] += ["and", *words]
    return runs


def _command(words: list[str]) -> Command:
    if len(words) == 1 and words[0] in _WAYS:
        return Command("go", _WAYS[words[0]])
    length = 2 if " ".join(words[:2]) in _VERBS else 1
    verb, rest = _VERBS.get(" ".join(words[:length]), ""), words[length:]
    if not verb:
        return Command("", " ".join(words))
    if verb == "go":
        return Command(verb, _WAYS.get(" ".join(rest).removeprefix("to "), " ".join(rest)))
    if verb == "look" and rest:
        verb = "examine"
    if verb in ("take", "put") and rest[-1:] in (["up"], ["down"]):
        verb, rest = "take" if verb == "take" else "drop", rest[:-1]
    at = next((i for i, word in enumerate(rest) if i and word in _PREPOSITIONS.get(verb, ())), None)
    if at is None:
        return Command(verb, " ".join(rest))
    verb = {"open": "unlock", "drop": "put"}.get(verb, verb)
    return Command(verb, " ".join(rest[:at]), rest[at], " ".join(rest[at + 1 :]))

"""How each kind of command has fared in this game, as features of the next such command."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection

from memory.core import Memory
from pythonian_agents.domains.fiction.replies import Verdict
from pythonian_agents.domains.fiction.survey import HINTS_AT
from pythonian_agents.english.commands import CARDINALS, DIAGONALS, parse
from pythonian_agents.policies.ideas.experience.effect import Effect
from pythonian_agents.policies.ideas.fitted import Features, band

NAMED_EXIT = "a named exit"

_EPOCH, _EARLY_EPOCH, _EARLY = 40, 10, 120
"""The records are revised this often, so that what is worked out from them can be kept in between."""
_ROUTINE = ("take", "open", "examine", "take all")
"""They pay far more often than other verbs do."""


def exits_named(memory: Memory, room: str, step: int) -> list[str]:
    """The directions that the room's text had named before `step`."""
    return [
        fact[2] for fact in memory.notes.match(room, HINTS_AT) if memory.notes.sources(fact)[0].step < step
    ]


def way_group(way: str) -> str:
    return "cardinal" if way in CARDINALS else "diagonal" if way in DIAGONALS else way


def exit_family(way: str, named: Collection[str]) -> str:
    """The exits whose record says most about this one's chances."""
    return NAMED_EXIT if way in named else f"{way_group(way)}{' beside named ones' * bool(named)} exit"


def verb_family(command: str) -> str:
    action = parse(command)
    return command if action.direct == "all" else f"{action.verb} {action.preposition}".strip()


class Odds:
    def __init__(self) -> None:
        self.revision = 0
        self._guessing = "guess | 2 in 5 found in this game"
        self._misses: Counter[str] = Counter()
        self._missed: dict[str, int] = {}
        self._records: dict[str, Features] = {}
        self._failures: Counter[str] = Counter()
        self._tries: Counter[str] = Counter()
        self._gains: defaultdict[str, float] = defaultdict(float)
        self.failed: list[str] = []
        """Each command that came to nothing in a room, in order. Its record changes at once."""
        self._nouns = [1, 1]

    def record(self, family: str) -> Features:
        return self._records.get(family, ())

    def record_of(self, command: str) -> Features:
        """Its verb's, and its own in other rooms."""
        failures = min(self._failures[command], 4 if parse(command).direct not in ("", "all") else 8)
        verb = command if command == "take all" else "a noun" if parse(command).direct else "a bare verb"
        return self.record(verb_family(command)) + (f"{verb} failed in {band(failures)} rooms",) * bool(
            failures
        )

    def of_a_noun(self, noun: str) -> Features:
        """How often this game's prose nouns have proved to be things, and this one in other rooms."""
        return self._guessing, f"guess: missing in {band(min(self._missed.get(noun, 0), 4))} rooms"

    def count(self, move: Effect, family: str) -> None:
        """Take in the first try of a command in a room."""
        self._tries[family] += 1
        self._gains[family] += move.gain
        if move.action.verb == "examine":
            self._nouns[move.verdict.understood] += 1
        if move.verdict is Verdict.UNSEEN:
            self._misses[move.action.direct.rpartition(" ")[2]] += 1
        elif not (move.way or move.paid or move.had_effect):
            self.failed.append(move.command)
            self._failures[move.command] += 1

    def revise(self, step: int) -> None:
        if step % (_EARLY_EPOCH if step < _EARLY else _EPOCH):
            return
        self.revision += 1
        self._guessing = f"guess | {5 * self._nouns[1] // sum(self._nouns)} in 5 found in this game"
        self._missed = dict(self._misses)
        for family, tries in self._tries.items():
            group = "unnamed exit" if family.endswith(" exit") else "verb"
            group = family if family in (*_ROUTINE, NAMED_EXIT) else group
            tries_a_gain = int((tries + 1) / (self._gains[family] + 0.5))
            if tries > 2:
                self._records[family] = (f"{group} | has paid once in {band(tries_a_gain)}",)

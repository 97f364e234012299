"""Which kinds of command have done better or worse than expected in this game."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection

from memory.core import Memory
from pythonian_agents.domains.fiction.reader import HINTS_AT
from pythonian_agents.english.commands import CARDINALS, DIAGONALS, parse
from pythonian_agents.policies.ideas.experience.effect import Effect
from pythonian_agents.policies.ideas.weights import WEIGHTS

NAMED_EXIT = "a named exit"

_EPOCH = 25
"""The odds are revised this often, so that what is worked out from them can be kept in between."""
_ROUTINE = ("take", "open")
"""They succeed on what is plainly meant for them, which says nothing about other things."""


def exits_named(memory: Memory, room: str, step: int) -> list[str]:
    """The directions that the room's text had named before `step`."""
    return [
        fact[2] for fact in memory.notes.match(room, HINTS_AT) if memory.notes.sources(fact)[0].step < step
    ]


def exit_family(way: str, named: Collection[str]) -> str:
    """The exits whose record says most about this one's chances."""
    if way in named:
        return NAMED_EXIT
    group = "a cardinal" if way in CARDINALS else "a diagonal" if way in DIAGONALS else f"the {way}"
    return f"{group} exit" + (" beside named ones" if named else "")


def verb_family(command: str) -> str:
    action = parse(command)
    return command if action.direct == "all" else f"{action.verb} {action.preposition}".strip()


class Odds:
    def __init__(self) -> None:
        self.revision = 0
        self.sweep_names_things = 1.0
        """The chance that a "take all" with nothing to take tells what the room holds."""
        self._weights: dict[str, float] = {}
        self._failures: Counter[str] = Counter()
        self._tries: Counter[str] = Counter()
        self._rewards: defaultdict[str, float] = defaultdict(float)
        self._new_failures: list[str] = []
        self._sweeps = [0, 1]

    def weight(self, family: str) -> float:
        return self._weights.get(family, 1.0)

    def weight_of(self, command: str) -> float:
        """By its verb's record, and by its own in other rooms."""
        return self.weight(verb_family(command)) * WEIGHTS["odds.failed elsewhere"] ** min(
            self._failures[command], 3
        )

    def count(self, move: Effect, family: str) -> None:
        """Take in the first try of a command in a room."""
        success = move.points > 0 or move.discovered or move.opened
        self._tries[family] += 1
        self._rewards[family] += 1.0 if success else WEIGHTS["odds.own reply"] * move.own_reply
        if move.action.direct == "all":
            self._sweeps[move.revealed] += not move.gained
        elif move.action.direct and not (success or move.had_effect):
            self._new_failures.append(move.command)

    def revise(self, step: int) -> None:
        if step % _EPOCH:
            return
        self.revision += 1
        self.sweep_names_things = self._sweeps[1] / sum(self._sweeps)
        self._failures.update(self._new_failures)
        self._new_failures.clear()
        for family, tries in self._tries.items():
            weight = (1 + WEIGHTS["odds.reward"] * self._rewards[family]) / (1 + WEIGHTS["odds.try"] * tries)
            self._weights[family] = min(
                max(weight, WEIGHTS["odds.least"]), 1.0 if family in _ROUTINE else WEIGHTS["odds.most"]
            )

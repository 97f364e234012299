"""How commands and nouns have fared in this game's other rooms, as features of the next try."""

from __future__ import annotations

from collections import Counter

from pythonian_agents.domains.fiction.replies import Verdict
from pythonian_agents.english.commands import parse
from pythonian_agents.policies.ideas.experience.effect import Effect
from pythonian_agents.policies.ideas.fitted import Features, band

_EPOCH = 20
"""The nouns' records are revised this often, so that what is worked out from them can be kept in between."""


class Odds:
    def __init__(self) -> None:
        self.revision = 0
        self.failed: list[str] = []
        """Each command that came to nothing in a room, in order. Its record changes at once."""
        self._failures: Counter[str] = Counter()
        self._misses: Counter[str] = Counter()
        self.missed: Counter[str] = Counter()
        """In how many rooms each noun was looked for in vain."""

    def record_of(self, command: str) -> Features:
        sort = command if command == "take all" else "a noun" if parse(command).direct else "a bare verb"
        failures = min(self._failures[command], 4 if sort == "a noun" else 8)
        return (f"{sort} failed in {band(failures)} rooms",) * bool(failures)

    def count(self, move: Effect) -> None:
        """Take in the first try of a command in a room."""
        if move.verdict is Verdict.UNSEEN:
            self._misses[move.action.direct.rpartition(" ")[2]] += 1
        elif not (move.way or move.paid or move.had_effect):
            self.failed.append(move.command)
            self._failures[move.command] += 1

    def revise(self, step: int) -> None:
        if step % _EPOCH == 0 and self.missed != self._misses:
            self.revision, self.missed = step, self._misses.copy()

"""How commands, verbs and nouns have fared so far in this game, as features of the next try."""

from __future__ import annotations

from collections import Counter
from math import log2

from pythonian_agents.domains.fiction.replies import Verdict
from pythonian_agents.english.commands import CARDINALS, DIAGONALS, Command, parse
from pythonian_agents.policies.ideas.experience.effect import Effect, namesakes
from pythonian_agents.policies.ideas.fitted import Features, band

NOUNS_TRIED = "nouns"
_EPOCH = 20
"""The records are revised this often, so that what is worked out from them can be kept in between."""
_USUAL_RATES = {
    NOUNS_TRIED: 0.5,
    "cardinal": 0.1,
    "diagonal": 0.04,
    "up": 0.07,
    "down": 0.07,
    "in": 0.1,
    "out": 0.1,
}
_USUAL_FOR_A_VERB = 0.15
"""Roughly how often a try of each sort comes off in the development stories."""
_PLAINEST = ("examine", "take")


class Odds:
    def __init__(self) -> None:
        self.revision = 0
        self.failed: list[str] = []
        """Each command that came to nothing in a room, in order. Its record changes at once."""
        self._failures: Counter[str] = Counter()
        self._misses: Counter[str] = Counter()
        self.missed: Counter[str] = Counter()
        """In how many rooms each noun was looked for in vain."""
        self._tries: Counter[str] = Counter()
        self._hits: Counter[str] = Counter()
        self._grades: dict[str, int] = {}

    def record_of(self, command: str) -> Features:
        action = parse(command)
        sort = command if command == "take all" else "a noun" if action.direct else "a bare verb"
        failures = min(self._failures[command], 2 if sort == "a noun" else 4)
        record = (f"{sort} failed in {band(failures)} rooms",) * bool(failures)
        return record + self.grade("its verb", _verb_of(action))

    def grade(self, name: str, sort: str) -> Features:
        """How much better or worse than is usual a sort of try has done in this game, in doublings."""
        grade = self._grades.get(sort)
        return (f"{name} has done {grade:+} here",) if grade else ()

    def count(self, move: Effect, *, was_named: bool) -> None:
        """Take in the first try of a command in a room. `was_named` if it is a way that the text names."""
        if move.verdict is Verdict.UNSEEN:
            self._misses[move.action.direct.rpartition(" ")[2]] += 1
        elif not (move.way or move.paid or move.had_effect):
            self.failed.append(move.command)
            self._failures[move.command] += 1
        if move.way:
            if not was_named and (move.discovered or not move.arrived):
                self._tally(sort_of_way(move.way), hit=move.discovered and not namesakes(move.arrived or ""))
        elif move.action.verb == "examine":
            self._tally(NOUNS_TRIED, hit=move.verdict.understood)
        elif move.action.verb not in _PLAINEST and move.verdict is not Verdict.UNSEEN:
            self._tally(_verb_of(move.action), hit=move.paid or move.had_effect or move.own_reply)

    def revise(self, step: int) -> None:
        if step % _EPOCH == 0:
            grades = {sort: self._grade(sort) for sort in self._tries}
            if (self.missed, self._grades) != (self._misses, grades):
                self.revision, self.missed, self._grades = step, self._misses.copy(), grades

    def _tally(self, sort: str, *, hit: bool) -> None:
        self._tries[sort] += 1
        self._hits[sort] += hit

    def _grade(self, sort: str) -> int:
        expected = self._tries[sort] * _USUAL_RATES.get(sort, _USUAL_FOR_A_VERB)
        return max(-3, min(round(log2((self._hits[sort] + 1) / (expected + 1))), 1))


def sort_of_way(way: str) -> str:
    return "cardinal" if way in CARDINALS else "diagonal" if way in DIAGONALS else way


def _verb_of(action: Command) -> str:
    return f"{action.verb} {action.preposition}"

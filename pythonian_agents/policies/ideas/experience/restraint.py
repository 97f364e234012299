"""A stretch in which a game gives one reply to commands of every sort, as in a dream, a faint or a menu."""

from __future__ import annotations

from collections import Counter, defaultdict

from pythonian_agents.domains.fiction.replies import Verdict, judge
from pythonian_agents.english.commands import CARDINALS
from pythonian_agents.policies.ideas.experience.effect import Effect

_GOING = "go"
_LEAST_VERBS, _MOST_RELEASES = 3, 4
"""One of the verbs must be to go, since a stock reply about a thing is never given to a direction."""


class Restraint:
    def __init__(self) -> None:
        self.ignored: list[Effect] = []
        """The commands that it has swallowed so far. They may well work once it is over."""
        self._alike: defaultdict[str, list[Effect]] = defaultdict(list)
        self._releases: Counter[str] = Counter()

    def swallows(self, move: Effect) -> bool:
        return bool(self.ignored) and move.reply == self.ignored[0].reply

    def follow(self, move: Effect) -> list[Effect]:
        """The ignored commands, if this move shows that the restraint is over."""
        if self.swallows(move):
            self.ignored.append(move)
        elif move.arrived or (move.verdict.understood and _verb(move) in map(_verb, self.ignored)):
            return self.end()
        elif not self.ignored and judge(move.reply) not in (Verdict.NO_WAY, Verdict.TOO_DARK):
            self._suspect(move)
        return []

    def end(self) -> list[Effect]:
        ignored, self.ignored = self.ignored, []
        self._alike.clear()
        self._releases.update(each.reply for each in ignored[:1])
        return ignored

    def _suspect(self, move: Effect) -> None:
        alike = self._alike[move.reply]
        alike.append(move)
        is_general = (
            any(each.way in CARDINALS for each in alike) and len({*map(_verb, alike)}) >= _LEAST_VERBS
        )
        if is_general and self._releases[move.reply] < _MOST_RELEASES:
            self.ignored = list(alike)


def _verb(move: Effect) -> str:
    return _GOING if move.way else move.action.verb

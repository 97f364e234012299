"""A stretch in which a game gives one reply to commands of every sort, as in a dream, a faint or a menu."""

from __future__ import annotations

from collections import Counter, defaultdict

from pythonian_agents.domains.fiction.replies import refusal_in
from pythonian_agents.english.commands import CARDINALS
from pythonian_agents.policies.ideas.experience.effect import Effect

_GOING = ("go", "enter", "climb", "climb down", "cross", "exit")
_PLAIN_OBSTACLES = ("no exit", "too dark", "closed", "locked")
_LONGEST_LULL = 20
"""Moves in which it swallows nothing but directions. It was then only an obstacle."""
_LEAST_VERBS, _MOST_RELEASES = 2, 4
"""One of the verbs must be to go, since a stock reply about a thing is never given to a direction."""


class Restraint:
    def __init__(self) -> None:
        self.ignored: list[Effect] = []
        """The commands that it has swallowed so far. They may well work once it is over."""
        self._alike: defaultdict[str, list[Effect]] = defaultdict(list)
        self._releases: Counter[str] = Counter()

    def swallows(self, move: Effect) -> bool:
        return bool(self.ignored) and _reply(move) == _reply(self.ignored[0])

    def follow(self, move: Effect) -> list[Effect]:
        """The ignored commands, if this move shows that the restraint is over."""
        deeds = [each.step for each in self.ignored if not each.way]
        if deeds and move.step - deeds[-1] > _LONGEST_LULL:
            return self.end()
        if self.swallows(move):
            self.ignored.append(move)
        elif move.arrived or (move.verdict.understood and _verb(move) in map(_verb, self.ignored)):
            return self.end()
        elif not self.ignored and refusal_in(move.reply) not in _PLAIN_OBSTACLES:
            self._suspect(move)
        return []

    def end(self) -> list[Effect]:
        ignored, self.ignored = self.ignored, []
        self._alike.clear()
        self._releases.update(map(_reply, ignored[:1]))
        return ignored

    def _suspect(self, move: Effect) -> None:
        alike = self._alike[_reply(move)]
        alike[:] = [each for each in (*alike, move) if move.step - each.step <= _LONGEST_LULL]
        is_general = (
            any(each.way in CARDINALS for each in alike) and len({*map(_verb, alike)}) >= _LEAST_VERBS
        )
        if is_general and self._releases[_reply(move)] < _MOST_RELEASES:
            self.ignored = list(alike)


def _verb(move: Effect) -> str:
    return "go" if move.way or move.action.verb in _GOING else move.action.verb


def _reply(move: Effect) -> str:
    """A reply to "take all" begins with a thing's name."""
    return move.reply.rpartition(": ")[2] if move.action.direct == "all" else move.reply

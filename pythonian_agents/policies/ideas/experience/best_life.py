"""The best life word for word, for progress that depends on timing or on a cause that was never found."""

from __future__ import annotations

from collections import deque

from pythonian_agents.domains.fiction.replies import Verdict
from pythonian_agents.policies.ideas.experience.effect import Effect

_LONGEST, _LEAST_TRIES = 100, 6
"""The most moves worth repeating, and the new tries that must then fit into the life."""
_TIMELESS = (Verdict.UNKNOWN_WORD, Verdict.UNKNOWN_VERB, Verdict.UNSEEN, Verdict.GARBLED)


class BestLife:
    def __init__(self) -> None:
        self.due: deque[Effect] = deque()
        """The moves that this life has yet to repeat. None, unless the shorter replay has failed."""
        self._best: list[Effect] = []
        self._moves: list[Effect] = []
        self._record = self._score = 0
        self._is_repeating = False
        self._failures = 0

    def follow(self, move: Effect) -> None:
        if self.due:
            expected = self.due.popleft()
            if move.fatal or (move.command, move.episode.score) != (expected.command, expected.episode.score):
                self.due.clear()
        if move.fatal or move.verdict in _TIMELESS:
            return
        self._moves.append(move)
        self._score = max(self._score, move.episode.score)
        is_further = move.episode.score == self._record and move.discovered and move.arrived
        if move.episode.score > self._record or is_further:
            self._record, self._best, self._failures = move.episode.score, self._moves.copy(), 0

    def begin_life(self, *, first_tries: int, fell_short: bool) -> None:
        """Given the last life's new tries, and whether it failed at something that had worked."""
        if self._is_repeating:
            self._failures += first_tries < _LEAST_TRIES
        is_needed = self._is_repeating or (fell_short and self._score < self._record)
        self._is_repeating = is_needed and self._failures < 2 and len(self._best) <= _LONGEST
        self.due = deque(self._best if self._is_repeating else ())
        self._moves, self._score = [], 0

"""The best life, move by move, for progress that depends on timing or on a cause that was never found."""

from __future__ import annotations

from collections import deque

from pythonian_agents.domains.fiction.replies import Verdict
from pythonian_agents.policies.ideas.experience.effect import PASSIVE, Effect

_LONGEST, _LEAST_TRIES = 100, 4
"""The most moves worth repeating, and the new tries that must then fit into the life."""
_TIMELESS = (Verdict.UNKNOWN_WORD, Verdict.UNKNOWN_VERB, Verdict.UNSEEN, Verdict.GARBLED)


class BestLife:
    def __init__(self) -> None:
        self.due: deque[Effect] = deque()
        """The moves that this life has yet to repeat. None, unless the replay plan has failed."""
        self._versions: list[list[Effect]] = []
        """Its deeds alone, and then all its moves. One is given up when it fails."""
        self._moves: list[Effect] = []
        self._record = self._score = 0
        self._is_repeating = self._has_strayed = False

    def follow(self, move: Effect) -> None:
        expected = self.due.popleft() if self.due else None
        if expected and (move.fatal or _outcome(move) != _outcome(expected)):
            self._has_strayed = True
            self.due.clear()
        if move.fatal or move.verdict in _TIMELESS:
            return
        self._moves.append(move)
        score = move.episode.score
        is_further = move.discovered and (move.arrived or (move.gained and self._is_repeating))
        is_regained = score > self._score and not self._versions
        if score > self._record or (score == self._record and (is_further or is_regained)):
            versions = list(filter(_may_matter, self._moves)), self._moves.copy()
            self._record, self._versions = score, [each for each in versions if len(each) <= _LONGEST]
        self._score = max(self._score, score)

    def begin_life(self, *, first_tries: int, fell_short: bool) -> None:
        """Given the last life's new tries, and whether it failed at something that had worked."""
        if self._is_repeating and (self._has_strayed or first_tries < _LEAST_TRIES):
            del self._versions[:1]
        is_needed = self._is_repeating or (fell_short and self._score < self._record)
        self.due = deque(self._versions[0] if is_needed and self._versions else ())
        self._moves, self._score, self._is_repeating, self._has_strayed = [], 0, bool(self.due), False


def _outcome(move: Effect) -> tuple[str, int, bool]:
    return move.command, move.episode.score, bool(move.arrived)


def _may_matter(move: Effect) -> bool:
    is_deed = move.verdict is Verdict.ANSWERED and move.action.verb not in PASSIVE
    is_needed = move.points or move.arrived or move.gained or move.lost or move.revealed
    return bool(is_deed or is_needed or move.command in ("verbose", "take all"))

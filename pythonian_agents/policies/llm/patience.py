"""When a model's help is worth asking for."""

from __future__ import annotations

from memory.core import Memory
from memory.episodes import Episode
from memory.graph import Edit
from memory.index import Triplet
from memory.relations import AT, CARRIES, IN, ON, PLAYER
from pythonian_agents.policies.llm.adviser import WALKING
from pythonian_agents.world.digest import Digest

ADVISED = "the model's advice"
"""Ends the remark on a move that the model chose."""

_PATIENCE = 12
_MOVES_A_TURN = 3
_LAST_CHANCES = 3


class Patience(Digest):
    """The model gets a turn of a few moves. Each turn that gains nothing doubles the wait for the next."""

    def __init__(self) -> None:
        self._best_score = self._idle_moves = self._advised_moves = self._misses = 0

    def is_spent(self, *, out_of_moves: bool) -> bool:
        if self._advised_moves or (out_of_moves and self._misses < _LAST_CHANCES):
            return True
        return self._idle_moves >= _PATIENCE << self._misses

    def take_move(self, memory: Memory, episode: Episode, edits: list[Edit]) -> None:
        added = [fact for kind, fact, _ in edits if kind == "add"]
        if episode.step == 0:
            self._best_score = episode.score
        elif episode.costs.get("fallbacks"):
            self._end_turn(self._misses + 1)
        elif episode.score > self._best_score or any(_is_news(memory, fact, episode.step) for fact in added):
            self._count_progress(episode)
        else:
            self._count_idle(episode, walked=any(fact[:2] == (PLAYER, AT) for fact in added))
        self._best_score = max(episode.score, self._best_score)

    def take_aside(self, edit: Edit) -> None:
        """What a caller or the model says is no progress in the game."""

    def _count_progress(self, episode: Episode) -> None:
        if episode.remark.endswith(ADVISED) or episode.remark.startswith(WALKING):
            self._misses = 0 if episode.score > self._best_score else max(self._misses - 1, 0)
        self._end_turn(self._misses)

    def _count_idle(self, episode: Episode, *, walked: bool) -> None:
        if episode.remark.endswith(ADVISED):
            self._advised_moves += 1
            if self._advised_moves >= _MOVES_A_TURN:
                self._end_turn(self._misses + 1)
        elif not (walked or episode.remark.startswith(WALKING)):
            # A long way back through known rooms is no sign of being stuck.
            self._idle_moves += 1

    def _end_turn(self, misses: int) -> None:
        self._idle_moves, self._advised_moves, self._misses = 0, 0, misses


def _is_news(memory: Memory, fact: Triplet, step: int) -> bool:
    """Believed for the first time at this step, and not just where the player has put something down."""
    carried = memory.beliefs.spans(Triplet(PLAYER, CARRIES, fact.subject))
    put_down = fact.relation in (AT, IN, ON) and carried and carried[0].since <= step
    return memory.beliefs.spans(fact)[0].since == step and not put_down

"""When a model's help is worth asking for, told from the episodes so that it resumes and rewinds."""

from __future__ import annotations

from memory.core import Memory
from memory.episodes import Episode
from memory.relations import AT, CARRIES, IN, ON, PLAYER
from pythonian_agents.policies.llm.adviser import WALKING

ADVISED = "the model's advice"
"""Ends the remark on a move that the model chose."""

_PATIENCE = 12
_MOVES_A_TURN = 3
_LAST_CHANCES = 3


class Patience:
    """The model gets a turn of a few moves. Each turn that gains nothing doubles the wait for the next."""

    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._next_step, self._best_score = 1, memory.episodes[0].score
        self._idle_moves = self._advised_moves = self._misses = 0

    def is_spent(self, *, out_of_moves: bool) -> bool:
        for episode in self._memory.episodes.since(self._next_step):
            self._count(episode)
            self._next_step += 1
        if self._advised_moves or (out_of_moves and self._misses < _LAST_CHANCES):
            return True
        return self._idle_moves >= _PATIENCE << self._misses

    def _count(self, episode: Episode) -> None:
        scored = episode.score > self._best_score
        self._best_score = max(episode.score, self._best_score)
        learned, walked = self._effects(episode.step)
        advised, walking = episode.remark.endswith(ADVISED), episode.remark.startswith(WALKING)
        if episode.costs.get("fallbacks"):
            self._end_turn(self._misses + 1)
        elif (scored or learned) and (advised or walking):
            self._end_turn(0 if scored else max(self._misses - 1, 0))
        elif scored or learned:
            self._end_turn(self._misses)
        elif advised:
            self._advised_moves += 1
            if self._advised_moves >= _MOVES_A_TURN:
                self._end_turn(self._misses + 1)
        elif not (walked or walking):
            # A long way back through known rooms is no sign of being stuck.
            self._idle_moves += 1

    def _end_turn(self, misses: int) -> None:
        self._idle_moves, self._advised_moves, self._misses = 0, 0, misses

    def _effects(self, step: int) -> tuple[bool, bool]:
        """Whether the game told something new at this step, and whether the player changed rooms."""
        beliefs, edits = self._memory.beliefs, self._memory.beliefs.edits
        learned = walked = False
        for position in range(edits.count_through(step - 1), edits.count_through(step)):
            kind, fact, source = edits[position]
            if kind == "add" and source.origin == "game":
                put_down = fact.relation in (AT, IN, ON) and beliefs.ever(PLAYER, CARRIES, fact.subject)
                learned |= edits.positions(fact)[0] == position and not put_down
                walked |= fact[:2] == (PLAYER, AT)
        return learned, walked

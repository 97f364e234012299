"""Follows a session's actions, so that `gameLastAction` tells the truth about each."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from memory.store import StoreError
from pythonian_agents.kqml.terms import Term, head
from pythonian_agents.service import last_action
from pythonian_agents.service.last_action import Ending
from pythonian_agents.service.query_service import QueryService
from pythonian_agents.service.vocabulary import DONE, FAILED, STOPPED

_LONGEST_REASON = 2_000


class ActionLog:
    """For the game's thread, apart from `refuse`."""

    def __init__(self, queries: QueryService) -> None:
        self._queries = queries
        self._ending: Ending | None = None
        self._noted: Ending | None = None
        self.was_stopped = False
        """Of the action that ended last."""
        if action := last_action.action_under_way(queries.symbolic.memory.notes):
            self._record(Ending(action, STOPPED, "Clew was shut down before it ended"))

    @contextmanager
    def performing(self, action: Term) -> Iterator[None]:
        """The action is done unless the block raises or calls `conclude`."""
        self._ending, self._noted = Ending(last_action.as_answer(action), DONE, "it was carried out"), None
        try:
            yield
        except Exception as error:
            self.conclude(FAILED, str(error)[:_LONGEST_REASON] or type(error).__name__)
            raise
        finally:
            ending, self._ending = self._ending, None
            self.was_stopped = ending.result == STOPPED
            if ending is not self._noted:
                self._record(ending)

    def conclude(self, result: str, why: str) -> None:
        if self._ending:
            self._ending = self._ending._replace(result=result, why=why)

    def note_move(self) -> None:
        """Inside a move's transaction. A step's ending goes in with it, which saves a write to the disk."""
        if self._ending is None:
            return
        symbolic = self._queries.symbolic
        if head(self._ending.action) != "gamestep":
            last_action.record_start(symbolic.memory, self._ending.action)
            return
        move = symbolic.memory.episodes[-1]
        if move.sent:
            self.conclude(DONE, f"the game {'refused' if move.failed else 'accepted'} the move")
        else:
            self.conclude(FAILED, move.text[:_LONGEST_REASON])
        symbolic.unstored_ending, self._noted = None, self._ending
        last_action.record(symbolic.memory, self._ending, symbolic.max_score)

    def refuse(self, action: Term, why: str) -> None:
        """For an action that never reached the game's thread, which alone writes to memory."""
        self._hold(Ending(last_action.as_answer(action), FAILED, why[:_LONGEST_REASON]))

    def _record(self, ending: Ending) -> None:
        symbolic = self._queries.symbolic
        try:
            with symbolic.memory.transaction():
                symbolic.unstored_ending = None
                last_action.record(symbolic.memory, ending, symbolic.max_score)
        except StoreError:
            self._hold(ending)

    def _hold(self, ending: Ending) -> None:
        with self._queries.reading() as symbolic:
            symbolic.unstored_ending = ending
            self._queries.refresh()

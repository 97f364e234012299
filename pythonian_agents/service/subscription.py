"""Keeps a subscriber's answers equal to what an ask would give, at a cost that follows the change."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Protocol

from memory.core import Change
from pythonian_agents.kqml.limits import MAX_ANSWERS
from pythonian_agents.kqml.message import RequestError
from pythonian_agents.kqml.query import Bindings
from pythonian_agents.kqml.terms import Symbol, Term
from pythonian_agents.service.evaluator import Query
from pythonian_agents.service.symbolic_memory import SymbolicMemory

Answer = tuple[Term, ...]
"""The values of a query's variables, in their order."""


class Feed(Protocol):
    def push(self, bindings: Bindings, holds: bool) -> None: ...

    def fail(self, why: str) -> None: ...


class Subscription:
    """Hold the run's lock around every call."""

    def __init__(self, symbolic: SymbolicMemory, term: Term, feed: Feed) -> None:
        self.query, self.feed = Query(symbolic, term), feed
        self._term = term
        self._held: dict[Answer, None] = {}
        self._indexes: dict[tuple[int, ...], dict[Answer, dict[Answer, None]]] = {}

    def follow(self, symbolic: SymbolicMemory) -> None:
        """Turn to another run. The next whole update tells the difference."""
        self.query = Query(symbolic, self._term)

    def update(self, change: Change | None = None) -> None:
        """Push what a change did to the answers; with no change given, compare them all."""
        gone: dict[Answer, None] = {}
        new: dict[Answer, None] = {}
        for partial in [{}] if change is None else self.query.touched(change):
            found = self.query.answers(MAX_ANSWERS + 1, partial)
            now = dict.fromkeys(tuple(map(answer.__getitem__, self.query.variables)) for answer in found)
            gone.update((answer, None) for answer in self._held_under(partial) if answer not in now)
            new.update((answer, None) for answer in now if answer not in self._held)
            if len(self._held) + len(new) - len(gone) > MAX_ANSWERS:
                raise RequestError(f"a subscription may have at most {MAX_ANSWERS:,} answers")
        # Retractions go first, so that the subscriber never has the player in two rooms.
        for answer in gone:
            self._release(answer)
        for answer in new:
            self._hold(answer)

    def _held_under(self, partial: dict[Symbol, Term]) -> Iterable[Answer]:
        if not partial:
            return self._held
        key = tuple(partial.values())
        if len(key) == len(self.query.variables):
            return [key] if key in self._held else []
        columns = tuple(at for at, variable in enumerate(self.query.variables) if variable in partial)
        if columns not in self._indexes:
            self._indexes[columns] = {}
            for answer in self._held:
                self._index(columns, answer)
        return self._indexes[columns].get(key, ())

    def _index(self, columns: tuple[int, ...], answer: Answer) -> None:
        self._indexes[columns].setdefault(tuple(answer[at] for at in columns), {})[answer] = None

    def _hold(self, answer: Answer) -> None:
        self._held[answer] = None
        for columns in self._indexes:
            self._index(columns, answer)
        self.feed.push(dict(zip(self.query.variables, answer, strict=True)), True)

    def _release(self, answer: Answer) -> None:
        del self._held[answer]
        for columns, index in self._indexes.items():
            key = tuple(answer[at] for at in columns)
            del index[key][answer]
            if not index[key]:
                del index[key]
        self.feed.push(dict(zip(self.query.variables, answer, strict=True)), False)

"""Keeps a subscriber's answers equal to what an ask would give, at a cost that follows the change."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable
from itertools import islice
from time import monotonic
from typing import NamedTuple, Protocol

from memory.core import Change
from pythonian_agents.kqml.limits import MAX_ANSWERS
from pythonian_agents.kqml.message import RequestError
from pythonian_agents.kqml.query import Bindings
from pythonian_agents.kqml.terms import Term
from pythonian_agents.service.budgets import Budget
from pythonian_agents.service.evaluator import Query
from pythonian_agents.service.replica import Version
from pythonian_agents.service.symbolic_memory import Moment, SymbolicMemory

MAX_LAG_SECONDS = 10.0
"""A subscriber that is further behind hears of all that it has missed as one change."""
_ANSWERS_BEFORE_COUNTING = 1_000
"""Counting keeps nothing, so a query with too many answers is refused without a full garbage collection."""

Answer = tuple[Term, ...]
"""The values of a query's variables, in their order. One that an `or` left unbound stands for itself."""


class Feed(Protocol):
    def push(self, bindings: Bindings, holds: bool) -> None: ...

    def fail(self, why: str) -> None: ...


class Update(NamedTuple):
    """A change that a subscriber has yet to hear of. With None, all the answers are compared."""

    change: Change | None
    version: Version
    since: float


class Subscription:
    """Hold the run's lock around every call but `publish`. One thread at a time may update it."""

    def __init__(self, symbolic: SymbolicMemory, term: Term, feed: Feed) -> None:
        self.query, self.feed = Query(symbolic, term), feed
        self.backlog: deque[Update] = deque()
        self._term = term
        self._held: dict[Answer, None] = {}
        self._indexes: dict[tuple[int, ...], dict[Answer, dict[Answer, None]]] = {}

    def follow(self, symbolic: SymbolicMemory) -> None:
        """Turn to another run. The next whole update tells the difference."""
        self.query = Query(symbolic, self._term)

    def postpone(self, change: Change | None, version: Version) -> None:
        now = monotonic()
        is_far_behind = self.backlog and now > self.backlog[0].since + MAX_LAG_SECONDS
        voids_backlog = change is None or change.rewound
        if voids_backlog or is_far_behind or self.query.waits_for_embedder:
            self.backlog.clear()
            change = None
        self.backlog.append(Update(change, version, now))

    def difference(self, change: Change | None, moment: Moment) -> list[tuple[Answer, bool]]:
        """The answers that stopped holding, then the new ones: so the player is never in two rooms."""
        query = self.query
        gone: dict[Answer, bool] = {}
        new: dict[Answer, bool] = {}
        for partial in [{}] if change is None else query.touched(change, moment.budget):
            now: set[Answer] = set()
            for bindings in query.solve(moment, partial):
                now.add(answer := tuple(map(bindings.get, query.variables, query.variables)))
                if answer not in self._held:
                    new[answer] = True
                    _require_few(len(new))
                    if len(new) == _ANSWERS_BEFORE_COUNTING:
                        _require_few(sum(1 for _ in islice(query.solve(moment, partial), MAX_ANSWERS + 1)))
            for answer in self._held_under(partial, moment.budget):
                moment.budget.check()
                if answer not in now:
                    gone[answer] = False
        _require_few(len(self._held) + len(new) - len(gone))
        return [*gone.items(), *new.items()]

    def publish(self, answer: Answer, holds: bool) -> None:
        (self._hold if holds else self._release)(answer)
        pairs = zip(self.query.variables, answer, strict=True)
        self.feed.push({variable: value for variable, value in pairs if value is not variable}, holds)

    def _held_under(self, partial: Bindings, budget: Budget) -> Iterable[Answer]:
        if not partial:
            return self._held
        key = tuple(partial.values())
        if len(key) == len(self.query.variables):
            return [key] if key in self._held else []
        columns = tuple(at for at, variable in enumerate(self.query.variables) if variable in partial)
        if columns not in self._indexes:
            index: dict[Answer, dict[Answer, None]] = {}
            for answer in self._held:
                budget.check()
                index.setdefault(_key(answer, columns), {})[answer] = None
            self._indexes[columns] = index
        return self._indexes[columns].get(key, ())

    def _hold(self, answer: Answer) -> None:
        self._held[answer] = None
        for columns, index in self._indexes.items():
            index.setdefault(_key(answer, columns), {})[answer] = None

    def _release(self, answer: Answer) -> None:
        del self._held[answer]
        for columns, index in self._indexes.items():
            key = _key(answer, columns)
            del index[key][answer]
            if not index[key]:
                del index[key]


def _key(answer: Answer, columns: tuple[int, ...]) -> Answer:
    return tuple(map(answer.__getitem__, columns))


def _require_few(answers: int) -> None:
    if answers > MAX_ANSWERS:
        raise RequestError(f"a subscription may have at most {MAX_ANSWERS:,} answers")

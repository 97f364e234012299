"""Where every front end asks and subscribes, whichever run is current."""

from __future__ import annotations

import logging
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from functools import lru_cache
from itertools import islice
from time import monotonic
from typing import TypeVar

from memory.core import Change
from pythonian_agents.kqml.message import RequestError
from pythonian_agents.kqml.query import Bindings
from pythonian_agents.kqml.terms import Term
from pythonian_agents.service.budgets import InlineBudget, OutOfTime, Rewound, SharedBudget, Turns
from pythonian_agents.service.errors import EXPECTED_ERRORS
from pythonian_agents.service.evaluator import Query
from pythonian_agents.service.misspellings import first_misspelling
from pythonian_agents.service.subscription import Feed, Subscription
from pythonian_agents.service.symbolic_memory import Moment, SymbolicMemory

INLINE_SECONDS = 0.01
"""What a move gives all its subscribers together. Those that need more hear of it from another thread."""
_ANSWERS_A_TURN = 100
"""About a millisecond of writing them out."""

_Item = TypeVar("_Item")
_log = logging.getLogger(__name__)


class QueryService:
    """Safe to call from any thread. A query reads one version of memory, while the game goes on."""

    def __init__(self, symbolic: SymbolicMemory) -> None:
        self.symbolic = symbolic
        self.listeners: list[Callable[[Change | None], None]] = []
        """Hear each change, and None for a new run, in order and with the run's lock held."""
        self._subscriptions: dict[Subscription, None] = {}
        self._parsed = lru_cache(64)(lambda term: Query(self.symbolic, term))
        self._turns = Turns()
        self._behind: dict[Subscription, threading.Event] = {}
        """Those that another thread is updating, each with the event of its catching up."""
        self._updates = 0
        self._updater = ThreadPoolExecutor(1, "clew-subscriptions")
        self._recaller = ThreadPoolExecutor(1, "clew-recall")
        self._planner = ThreadPoolExecutor(1, "clew-plans")
        symbolic.memory.listeners.append(self._hear)

    @contextmanager
    def reading(self) -> Iterator[SymbolicMemory]:
        """The current run, held still. The game waits, so be brief, and don't call `answer` inside."""
        while True:
            symbolic = self.symbolic
            with symbolic.memory.lock:
                if symbolic is self.symbolic:
                    yield symbolic
                    return

    def answer(self, query: Term, limit: int | None = None) -> list[Bindings]:
        return list(self.stream(query, limit))

    def stream(self, query: Term, limit: int | None = None) -> Generator[Bindings, None, None]:
        """The answers, for writing out without crowding out the game. Close it if it isn't used up."""
        with self._turns, self.reading() as symbolic:
            parsed, budget = self._parsed(query), self._budget(symbolic)
            while True:
                with suppress(Rewound):
                    answers = parsed.find(Moment(symbolic, budget=budget), limit)
                    break
        return self._in_turns(answers)

    def read_at_length(self, read: Callable[[Moment], _Item]) -> _Item:
        """For the game's own thread: with no limit of time, but taking turns with the queries."""
        with self._turns, self.reading() as symbolic:
            budget = SharedBudget(self._turns, symbolic.memory, lambda: symbolic.rewinds, is_limited=False)
            return read(Moment(symbolic, budget=budget))

    def _in_turns(self, items: Iterable[_Item]) -> Generator[_Item, None, None]:
        """The first few go out at once; for each further batch, the consumer has the turn."""
        left = iter(items)
        yield from islice(left, _ANSWERS_A_TURN)
        while batch := list(islice(left, _ANSWERS_A_TURN)):
            with self._turns:
                yield from batch

    def require_known_names(self, query: Term) -> None:
        """For a query that a person typed, where an unknown name is likelier a slip than a thing unseen."""
        with self.reading() as symbolic:
            misspelling = first_misspelling(symbolic, query)
        if misspelling:
            raise RequestError(misspelling.message())

    def watch(self, query: Term, feed: Feed) -> Callable[[], None]:
        """Push the current answers and then every change, until the returned function is called."""
        self._turns.make_way()
        with self.reading() as symbolic:
            subscription = Subscription(symbolic, query, feed)
            self._subscriptions[subscription] = None
            try:
                # Actions queue behind subscriptions, so a burst of slow ones mustn't each get the full time.
                seconds = INLINE_SECONDS / 2 / (1 + len(self._behind)) ** 2
                self._update(subscription, None, Moment(symbolic, budget=InlineBudget(seconds)))
            except BaseException:
                del self._subscriptions[subscription]
                raise
        self._turns.make_way()
        return lambda: self._subscriptions.pop(subscription, None)

    def wait_for_subscribers(self, seconds: float) -> None:
        """Until they have been sent every change so far, apart from those that wait for a model."""
        deadline = monotonic() + seconds
        for subscription, caught_up in self._behind.copy().items():
            if subscription.query.waits_for_embedder:
                continue
            updates = None
            # A planner that gets no further in a quarter of the time must be loading a model.
            while updates != (updates := self._updates) or not subscription.query.plans:
                if caught_up.wait(min(seconds / 4, deadline - monotonic())) or monotonic() > deadline:
                    break

    def wait_for_plans(self, seconds: float) -> None:
        """So that a subscriber to the plan usually hears of it before the action's reply."""
        deadline = monotonic() + seconds
        for subscription, caught_up in self._behind.copy().items():
            if subscription.query.plans:
                caught_up.wait(deadline - monotonic())

    def refresh(self) -> None:
        """Tell subscribers of a change that is not in the run's memory."""
        with self.reading():
            self._update_all(None)

    def turn_to(self, symbolic: SymbolicMemory) -> None:
        """Make another run the current one. Subscribers hear the difference."""
        with self.reading() as former, symbolic.memory.lock:
            # With no listener leading back to it, the old run is freed at once.
            former.memory.listeners.clear()
            symbolic.memory.listeners.append(self._hear)
            self.symbolic = symbolic
            for subscription in list(self._subscriptions):
                with self._ending_on_error(subscription):
                    subscription.follow(symbolic)
            self._hear(None)

    def close(self) -> None:
        self._subscriptions.clear()
        self._updater.shutdown(wait=False)
        self._recaller.shutdown(wait=False)
        self._planner.shutdown(wait=False)

    def _budget(self, symbolic: SymbolicMemory) -> SharedBudget:
        return SharedBudget(self._turns, symbolic.memory, lambda: symbolic.rewinds)

    def _hear(self, change: Change | None) -> None:
        self._update_all(change)
        for listener in list(self.listeners):
            listener(change)

    def _update_all(self, change: Change | None) -> None:
        # A name may have become ambiguous, or belong to another run.
        self._parsed.cache_clear()
        if self._subscriptions:
            moment = Moment(self.symbolic, budget=InlineBudget(INLINE_SECONDS))
            for subscription in list(self._subscriptions):
                with self._ending_on_error(subscription):
                    self._update(subscription, change, moment)

    def _update(self, subscription: Subscription, change: Change | None, moment: Moment) -> None:
        if subscription in self._behind:
            subscription.postpone(change, moment.version)
        elif not _update_at_once(subscription, change, moment):
            subscription.postpone(change, moment.version)
            self._behind[subscription] = threading.Event()
            self._schedule(subscription)

    def _schedule(self, subscription: Subscription) -> None:
        """Hold the run's lock."""
        if subscription.backlog and subscription in self._subscriptions:
            query = subscription.query
            other = self._planner if query.plans else self._updater
            executor = self._recaller if query.waits_for_embedder else other
            # It refuses only once Clew is shutting down.
            with suppress(RuntimeError):
                executor.submit(self._catch_up, subscription)
                return
        self._behind.pop(subscription).set()

    def _catch_up(self, subscription: Subscription) -> None:
        """Make one update, and queue for the next, so that slow subscriptions take turns."""
        # A rewind has put a whole update in the backlog.
        with self._ending_on_error(subscription), suppress(Rewound):
            with self._turns, self.reading() as symbolic:
                change, version, _ = subscription.backlog.popleft()
                moment = Moment(symbolic, budget=self._budget(symbolic), version=version)
                news = subscription.difference(change, moment) if subscription in self._subscriptions else []
            with closing(self._in_turns(news)) as paced:
                for answer, holds in paced:
                    subscription.publish(answer, holds)
        with self.reading():
            self._updates += subscription.query.plans
            self._schedule(subscription)

    @contextmanager
    def _ending_on_error(self, subscription: Subscription) -> Iterator[None]:
        """The move is already stored, so one subscription's fault must reach no one else."""
        try:
            yield
        except Exception as error:
            if not isinstance(error, EXPECTED_ERRORS):
                _log.exception("a subscription failed")
            self._subscriptions.pop(subscription, None)
            subscription.feed.fail(str(error))


def _update_at_once(subscription: Subscription, change: Change | None, moment: Moment) -> bool:
    """Tell whether there was time."""
    if subscription.query.waits_for_embedder:
        return False
    try:
        moment.budget.check()
        news = subscription.difference(change, moment)
    except OutOfTime:
        return False
    if len(news) > 5 * _ANSWERS_A_TURN:
        return False
    for answer, holds in news:
        subscription.publish(answer, holds)
    return True

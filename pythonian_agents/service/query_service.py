"""Where every front end asks and subscribes, whichever run is current."""

from __future__ import annotations

import logging
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import lru_cache

from memory.core import Change
from pythonian_agents.kqml.query import Bindings
from pythonian_agents.kqml.terms import Term
from pythonian_agents.service.errors import EXPECTED_ERRORS
from pythonian_agents.service.evaluator import Query
from pythonian_agents.service.subscription import Feed, Subscription
from pythonian_agents.service.symbolic_memory import SymbolicMemory

_log = logging.getLogger(__name__)


class QueryService:
    """Safe to call from any thread."""

    def __init__(self, symbolic: SymbolicMemory) -> None:
        self.symbolic = symbolic
        self.listeners: list[Callable[[Change | None], None]] = []
        """Hear each change, and None for a new run, in order and with the run's lock held."""
        self._subscriptions: dict[Subscription, None] = {}
        self._compiled = lru_cache(64)(lambda term: Query(self.symbolic, term))
        self._stale: set[Subscription] = set()
        self._recaller = ThreadPoolExecutor(1, "clew-recall")
        self._closed = threading.Event()
        symbolic.memory.listeners.append(self._hear)

    @contextmanager
    def reading(self) -> Iterator[SymbolicMemory]:
        """The current run, held still."""
        while True:
            symbolic = self.symbolic
            with symbolic.memory.lock:
                if symbolic is self.symbolic:
                    yield symbolic
                    return

    def answer(self, query: Term, limit: int | None = None) -> list[Bindings]:
        with self.reading():
            return self._compiled(query).answers(limit)

    def watch(self, query: Term, feed: Feed) -> Callable[[], None]:
        """Push the current answers and then every change, until the returned function is called."""
        with self.reading() as symbolic:
            subscription = Subscription(symbolic, query, feed)
            if not subscription.query.waits_for_embedder:
                subscription.update()
            self._subscriptions[subscription] = None
            if subscription.query.waits_for_embedder:
                self._update_later(subscription)
        return lambda: self._subscriptions.pop(subscription, None)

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
        self._closed.set()
        self._recaller.shutdown(wait=False, cancel_futures=True)

    def _hear(self, change: Change | None) -> None:
        # A name may have become ambiguous, or belong to another run.
        self._compiled.cache_clear()
        for subscription in list(self._subscriptions):
            if subscription.query.waits_for_embedder:
                self._update_later(subscription)
            else:
                with self._ending_on_error(subscription):
                    subscription.update(change)
        for listener in list(self.listeners):
            listener(change)

    def _update_later(self, subscription: Subscription) -> None:
        """A move never waits for the embedder, so changes that come faster than it works are merged."""

        def update() -> None:
            with self.reading(), self._ending_on_error(subscription):
                self._stale.discard(subscription)
                if subscription in self._subscriptions:
                    subscription.update()

        if subscription not in self._stale and not self._closed.is_set():
            self._stale.add(subscription)
            self._recaller.submit(update)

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

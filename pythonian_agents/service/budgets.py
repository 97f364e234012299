"""How long a query may run, and how it gives way to the game and to other queries meanwhile."""

from __future__ import annotations

import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from math import inf
from time import perf_counter, sleep, thread_time

from memory.core import Memory
from pythonian_agents.kqml.message import RequestError

MAX_QUERY_SECONDS = 2.0
"""Processor time for one ask, or for one update of a subscription."""

_PLAN_SECONDS = 0.05
"""The most that one plan counts for."""
_QUIET_SECONDS, _MOST_QUIET_SECONDS = 0.004, 0.05
"""How long a long query pauses for one new request, and for all of them together."""
_SLICE_SECONDS = 0.001
"""How long queries keep memory locked at a stretch."""
_GAP_SECONDS = 0.0001
"""Long enough for a thread that waits for the lock to wake up and take it."""


class OutOfTime(Exception):
    """The game has waited long enough, and the work must be done on another thread."""


class Rewound(Exception):
    """The state of memory that a query was reading is gone."""


class Budget:
    """For a caller that holds the memory's lock throughout, and has all the time that it needs."""

    def check(self) -> None:
        """Called often, and only where memory may grow without harm to the caller."""

    def unlocked(self, *, for_embedder: bool = False) -> AbstractContextManager[None]:
        """For long work that can't call `check`, and that locks memory itself where it reads it."""
        return nullcontext()

    def for_planner(self) -> AbstractContextManager[None]:
        """For work on a copy of memory, whose first use may have to load a run or a model."""
        return self.unlocked()


class InlineBudget(Budget):
    """For work that the game is waiting for."""

    def __init__(self, seconds: float) -> None:
        self._cpu_deadline, self._no_sooner = thread_time() + seconds, perf_counter() + seconds

    def check(self) -> None:
        # The thread's own clock is a system call, and can't run ahead of the cheap one.
        if perf_counter() > self._no_sooner and thread_time() > self._cpu_deadline:
            raise OutOfTime

    def unlocked(self, *, for_embedder: bool = False) -> AbstractContextManager[None]:
        raise OutOfTime


class Turns:
    """Lets one query run at a time, in order of arrival, so the game competes with one however many wait."""

    def __init__(self) -> None:
        self.slice_end = self._left_at = self.quiet_until = 0.0
        self._queue: deque[threading.Lock] = deque()
        self._guard = threading.Lock()

    def __enter__(self) -> None:
        self.take()

    def __exit__(self, *_: object) -> None:
        self.leave()

    def make_way(self) -> None:
        """Have long queries pause, since requests come in bursts and an action may be among the next."""
        self.quiet_until = perf_counter() + _QUIET_SECONDS

    def take(self) -> None:
        ticket = threading.Lock()
        with self._guard:
            if self._queue:
                ticket.acquire()
            self._queue.append(ticket)
        ticket.acquire()
        now = perf_counter()
        if now > self._left_at + _GAP_SECONDS:
            self.slice_end = now + _SLICE_SECONDS
        elif now > self.slice_end:
            # Python's locks aren't fair: with no gap, queries could keep the game out for good.
            sleep(_GAP_SECONDS)
            self.slice_end = perf_counter() + _SLICE_SECONDS

    def leave(self) -> None:
        self._left_at = perf_counter()
        with self._guard:
            self._queue.popleft()
            if self._queue:
                self._queue[0].release()


class SharedBudget(Budget):
    """For a query that runs beside the game. Its caller has the turn, and holds the memory's lock once."""

    def __init__(
        self, turns: Turns, memory: Memory, rewinds: Callable[[], int], *, is_limited: bool = True
    ) -> None:
        self._turns, self._lock, self._rewinds = turns, memory.lock, rewinds
        self._patience = _MOST_QUIET_SECONDS
        self._deadline = 0.0 if is_limited else inf

    def check(self) -> None:
        if perf_counter() > self._turns.slice_end:
            with self.unlocked():
                self._turns.leave()
                while self._patience > 0 and (pause := self._turns.quiet_until - perf_counter()) > 0:
                    self._patience -= pause
                    sleep(pause)
                self._turns.take()

    @contextmanager
    def for_planner(self) -> Iterator[None]:
        started = thread_time()
        with self.unlocked(for_embedder=True):
            yield
        self._deadline -= min(thread_time() - started, _PLAN_SECONDS)

    @contextmanager
    def unlocked(self, *, for_embedder: bool = False) -> Iterator[None]:
        rewinds, started = self._rewinds(), thread_time()
        self._deadline = self._deadline or started + MAX_QUERY_SECONDS
        if started > self._deadline:
            raise RequestError(
                f"the query takes more than {MAX_QUERY_SECONDS:g} seconds; bind more arguments"
            )
        self._lock.release()
        if for_embedder:
            self._turns.leave()
        try:
            yield
        finally:
            if for_embedder:
                self._deadline += thread_time() - started
                self._turns.take()
            self._lock.acquire()
            # Whatever else went wrong may have come of the rewind.
            if self._rewinds() != rewinds:
                raise Rewound

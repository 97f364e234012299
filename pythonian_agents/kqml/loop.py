"""The thread that serves the sockets, and how it gets away from a slow handler.

Handing each request to a worker costs as much as answering it, and asyncio's streams cost more.
So a handler runs on the thread that read its request, which puts the *baton* down meanwhile. If the
handler is still running a moment later, a new thread picks the baton up and serves the sockets, and
the old one ends with its handler.
"""

from __future__ import annotations

import heapq
import logging
import socket
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from selectors import EVENT_READ, DefaultSelector
from threading import Event, Lock, Thread

from pythonian_agents.kqml.limits import MAX_WAITING
from pythonian_agents.kqml.message import RequestError

Callback = Callable[[], object]

_SLOW_SECONDS = 0.001
_GLANCE_SECONDS = 0.006
"""Between two looks for a slow handler. Looking every 2 ms made each round trip a tenth slower."""
_JOBS_A_TURN = 16

logger = logging.getLogger(__name__)


class Loop:
    """`call_soon`, `run_job` and `stop` are for any thread; the rest is for the holder of the baton."""

    def __init__(self) -> None:
        self._calls: deque[Callback] = deque()
        self._chores: deque[Callback] = deque()
        self._jobs: deque[Callback] = deque()
        self._timers: list[tuple[float, int, Callback]] = []
        self._timer_order = count()
        self._closers: list[Callback] = []
        self._baton = Lock()
        self._turn_started = Event()
        self._turn_started_at = 0.0
        self._overtaking: Callback | None = None
        self._asleep = self._stopping = False
        self._supervisor: Thread | None = None

    def start(self, *, daemon: bool) -> None:
        self._selector = DefaultSelector()
        self._alarm, self._alarm_ear = socket.socketpair()
        self._alarm.setblocking(False)
        self.watch(self._alarm_ear, EVENT_READ, lambda: self._alarm_ear.recv(4096))
        self._supervisor = Thread(target=self._supervise, name="kqml-supervisor", daemon=daemon)
        self._supervisor.start()

    def stop(self) -> None:
        """Close every socket. A handler that is still running is left to end by itself."""
        self._stopping = True
        self._turn_started.set()
        self._wake()
        if self._supervisor:
            self._supervisor.join(0.4)

    def call_soon(self, callback: Callback) -> None:
        """Run something that never blocks, with the baton."""
        self._calls.append(callback)
        self._wake()

    def run_job(self, job: Callback, *, may_overtake: bool = False) -> None:
        """Run something that may block, without the baton. It overtakes others only behind a slow one."""
        if may_overtake:
            self._overtaking = job
        self._jobs.append(job)
        self._wake()

    def call_after_replies(self, chore: Callback) -> None:
        """Put off what no peer is waiting for until this turn's jobs have run and their replies are sent."""
        self._chores.append(chore)

    def call_later(self, seconds: float, callback: Callback) -> None:
        heapq.heappush(self._timers, (time.monotonic() + seconds, next(self._timer_order), callback))

    def call_at_close(self, callback: Callback) -> None:
        self._closers.append(callback)

    def watch(self, sock: socket.SocketType, event: int, callback: Callback, *, last: bool = False) -> None:
        """Call back whenever the socket is ready; if `last`, after the others that are ready with it."""
        self._selector.register(sock, event, (last, callback))

    def forget(self, sock: socket.SocketType) -> None:
        self._selector.unregister(sock)

    def _wake(self) -> None:
        if self._asleep:
            self._asleep = False
            with suppress(OSError):
                self._alarm.send(b"!")

    def _supervise(self) -> None:
        self._hand_over()
        was_slow = False
        while not self._stopping:
            self._turn_started.wait()
            # Slow requests come in bursts, and an action mustn't wait a whole glance for each one before it.
            time.sleep(_SLOW_SECONDS if was_slow else _GLANCE_SECONDS)
            if was_slow := time.monotonic() > self._turn_started_at + _SLOW_SECONDS:
                self._turn_started.clear()
                self._hand_over()
        self._baton.acquire()
        for close in self._closers:
            _guarded(close)
        self._selector.close()
        self._alarm.close()
        self._alarm_ear.close()

    def _hand_over(self) -> None:
        if self._baton.acquire(blocking=False):
            try:
                Thread(target=self._lead, name="kqml", daemon=True).start()
            except RuntimeError:
                # No thread is to be had, so the sockets wait for the handler.
                self._baton.release()

    def _lead(self) -> None:
        takes_over = True
        while not self._stopping:
            self._run_due_callbacks()
            self._serve_sockets()
            if self._jobs:
                self._baton.release()
                self._run_jobs(takes_over=takes_over)
                takes_over = False
                if not self._baton.acquire(blocking=False):
                    return
        self._baton.release()

    def _run_jobs(self, *, takes_over: bool) -> None:
        self._turn_started_at = time.monotonic()
        if not self._turn_started.is_set():
            self._turn_started.set()
        # A thread that has taken over may be emptying the same queue.
        if takes_over and (job := self._overtaking):
            with suppress(ValueError, RuntimeError, IndexError):
                self._jobs.remove(job)
                self._jobs.appendleft(job)
        with suppress(IndexError):
            for _ in range(min(len(self._jobs), _JOBS_A_TURN)):
                _guarded(self._jobs.popleft())

    def _run_due_callbacks(self) -> None:
        calls, chores, timers = self._calls, self._chores, self._timers
        for _ in range(len(calls)):
            _guarded(calls.popleft())
        for _ in range(len(chores)):
            _guarded(chores.popleft())
        while timers and timers[0][0] <= time.monotonic():
            _guarded(heapq.heappop(timers)[2])

    def _serve_sockets(self) -> None:
        timers = self._timers
        # Set before looking for work, so that whoever adds some later knows to wake us.
        self._asleep = True
        if self._calls or self._chores or self._jobs or self._stopping:
            self._asleep = False
            ready = self._selector.select(0)
        else:
            ready = self._selector.select(timers[0][0] - time.monotonic() if timers else None)
            self._asleep = False
        if len(ready) > 1:
            ready.sort(key=lambda pair: pair[0].data[0])
        for key, _ in ready:
            _guarded(key.data[1])


class Lane:
    """Starts jobs in the order given, at most `width` at a time."""

    def __init__(self, loop: Loop, width: int, *, may_overtake: bool = False) -> None:
        self._may_overtake = may_overtake
        self._loop, self._free = loop, width
        self._waiting: deque[Callback] = deque()
        self._lock = Lock()

    def submit(self, job: Callback, *, refusable: bool = True) -> None:
        with self._lock:
            if not self._free:
                if refusable and len(self._waiting) >= MAX_WAITING:
                    raise RequestError(f"too busy: the limit is {MAX_WAITING:,} waiting requests")
                self._waiting.append(job)
                return
            self._free -= 1
        self._loop.run_job(lambda: self._run(job), may_overtake=self._may_overtake)

    def _run(self, job: Callback) -> None:
        _guarded(job)
        with self._lock:
            if not self._waiting:
                self._free += 1
                return
            following = self._waiting.popleft()
        self._loop.run_job(lambda: self._run(following), may_overtake=self._may_overtake)


def _guarded(callback: Callback) -> None:
    try:
        callback()
    except BaseException:
        logger.exception("A callback failed; the service goes on")

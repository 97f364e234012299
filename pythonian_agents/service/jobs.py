"""The one thread that changes the game, and the queue in front of it."""

from __future__ import annotations

import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any, TypeVar

from pythonian_agents.kqml.limits import MAX_WAITING
from pythonian_agents.kqml.message import RequestError

Result = TypeVar("Result")


@dataclass(eq=False)
class _Job:
    work: Callable[[], Any]
    is_brief: bool
    done: Future[Any] = field(default_factory=Future)
    stopped: bool = False


class JobQueue:
    """Runs jobs one at a time, in order of arrival."""

    def __init__(self, stop: threading.Event) -> None:
        """`stop` is set while the running job is asked to end."""
        self._stop = stop
        self._waiting: deque[_Job] = deque()
        self._running: _Job | None = None
        self._closed = False
        self._changed = threading.Condition()
        self._thread = threading.Thread(target=self._serve, name="clew-game", daemon=True)
        self._thread.start()

    @property
    def is_busy(self) -> bool:
        return self._running is not None or bool(self._waiting)

    @property
    def is_closed(self) -> bool:
        return self._closed

    def submit(self, work: Callable[[], Result], *, is_brief: bool = False) -> Future[Result]:
        """A brief job that is next in line may run between two moves of the running one."""
        job = _Job(work, is_brief)
        # A caller that goes away must not cancel it.
        job.done.set_running_or_notify_cancel()
        with self._changed:
            if self._closed:
                job.done.set_exception(RequestError("Clew is shutting down"))
            elif len(self._waiting) >= MAX_WAITING:
                job.done.set_exception(RequestError(f"{MAX_WAITING:,} requests are already waiting"))
            else:
                self._waiting.append(job)
                self._changed.notify()
        return job.done

    def run_brief_jobs(self) -> None:
        """For the running job to call between its moves."""
        while self._waiting:
            with self._changed:
                if not (self._waiting and self._waiting[0].is_brief):
                    return
                job = self._waiting.popleft()
            _finisher(job)()

    def interrupt(self) -> Future[Any] | None:
        """Ask the running job, or the one about to run, to end. Gives its future, if there is one."""
        with self._changed:
            if self._running and not self._running.is_brief:
                self._stop.set()
                return self._running.done
            job = next((job for job in self._waiting if not job.is_brief), None)
            if job:
                job.stopped = True
            return job.done if job else None

    def close(self, timeout: float) -> bool:
        """Refuse what waits, stop what runs, and tell whether it ended in time."""
        with self._changed:
            self._closed = True
            refused, self._waiting = self._waiting, deque()
            self._stop.set()
            self._changed.notify()
        for job in refused:
            job.done.set_exception(RequestError("Clew is shutting down"))
        self._thread.join(timeout)
        return not self._thread.is_alive()

    def _serve(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._waiting or self._closed)
                if self._closed:
                    return
                job = self._running = self._waiting.popleft()
                (self._stop.set if job.stopped else self._stop.clear)()
            finish = _finisher(job)
            # A stop that follows the reply must find this job gone.
            with self._changed:
                self._running = None
            finish()


def _finisher(job: _Job) -> Callable[[], None]:
    """Do a job's work, and give the call that announces its outcome."""
    try:
        result = job.work()
    except Exception as error:
        failure = error
        return lambda: job.done.set_exception(failure)
    return lambda: job.done.set_result(result)

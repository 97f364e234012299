"""Slow work on a thread of its own, so that whoever waits for it can be stopped."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import Future, wait
from threading import Event, Thread
from typing import TypeVar

from pythonian_agents.language.model import Stopped

Result = TypeVar("Result")

_POLL_SECONDS = 0.01


def start(work: Callable[[], Result], *, daemon: bool) -> Future[Result]:
    """An executor has no daemon threads, and so would hold up the exit until a silent server timed out."""
    future: Future[Result] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    Thread(target=run, name="model work", daemon=daemon).start()
    return future


def wait_for(future: Future[Result], stop: Event) -> Future[Result]:
    """The future, once it is done. Raises Stopped, and leaves the work to run on."""
    while not wait([future], _POLL_SECONDS).done:
        if stop.is_set():
            raise Stopped
    return future

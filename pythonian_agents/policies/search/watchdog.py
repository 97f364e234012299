"""Halts a command that loops for ever, which would otherwise cost the worker all that it has learnt."""

from __future__ import annotations

import weakref
from contextlib import suppress
from threading import Event, Thread
from time import process_time

from envs.frotz import Frotz

_POLL_SECONDS = 0.05
_HUNG_SECONDS = 0.25
"""Of processor time. The slowest real commands take a few hundredths."""


def start_watchdog(frotz: Frotz) -> None:
    """A thread can watch, because ctypes lets go of the interpreter's lock while the story runs."""
    watched, closed = weakref.proxy(frotz), Event()
    weakref.finalize(frotz, closed.set)

    def watch() -> None:
        line, since = 0, process_time()
        with suppress(ReferenceError):
            while not closed.wait(_POLL_SECONDS):
                if not watched.is_running or watched.lines_sent != line:
                    line, since = watched.lines_sent, process_time()
                elif process_time() - since > _HUNG_SECONDS:
                    watched.halt()

    Thread(target=watch, daemon=True).start()

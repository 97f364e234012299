"""Let others see each message that passes: callbacks and the wire log."""

from __future__ import annotations

import logging
from collections.abc import Callable
from datetime import datetime
from os import PathLike
from pathlib import Path
from threading import Lock
from typing import Literal

Direction = Literal["in", "out"]
TrafficListener = Callable[[Direction, str], object]

logger = logging.getLogger(__name__)


class Traffic:
    def __init__(self) -> None:
        self._listeners: dict[object, TrafficListener] = {}
        self._lock = Lock()

    def add_listener(self, listener: TrafficListener) -> Callable[[], None]:
        key = object()
        with self._lock:
            self._listeners = {**self._listeners, key: listener}

        def remove() -> None:
            with self._lock:
                self._listeners = {other: each for other, each in self._listeners.items() if other is not key}

        return remove

    def report(self, direction: Direction, text: str) -> None:
        for listener in self._listeners.values():
            try:
                listener(direction, text)
            except Exception:
                logger.exception("A traffic listener failed")


class WireLog:
    """A listener that appends the time, the direction and the text of each message to a file."""

    def __init__(self, path: str | PathLike[str]) -> None:
        try:
            self._file = Path(path).open("a", buffering=1, encoding="utf-8", errors="replace")  # noqa: SIM115
        except OSError as error:
            raise OSError(f"can't write the wire log {path}: {error.strerror}") from None

    def __call__(self, direction: Direction, text: str) -> None:
        self._file.write(f"{datetime.now().isoformat(timespec='milliseconds')} {direction} {text}\n")

    def close(self) -> None:
        self._file.close()

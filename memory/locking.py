"""One writer at a time for a file, under whatever name it is reached."""

from __future__ import annotations

import errno
import os
import sys
from contextlib import ExitStack, suppress
from pathlib import Path


class WriterLock:
    """Holds a file's name, and then the file itself. Raises BlockingIOError if another writer has either.

    The name's lock is a file beside it, and covers creating the file. A hard link has a name of its own.
    """

    def __init__(self, path: Path) -> None:
        self._path, self._held = path, ExitStack()
        self._file: os.stat_result | None = None
        marker = path.with_name(f"{path.name}-clew-lock")
        # The last writer may have removed the marker between our opening and locking it.
        while not (status := self._lock(marker, os.O_CREAT)).st_nlink:
            self.release()
        self._held.callback(_remove, marker, status)

    def hold_file(self) -> None:
        if sys.platform == "linux":
            self._file = self._lock(self._path)
        else:
            # Here `flock` and SQLite's own locks would shut each other out.
            self._file = self._path.stat()
            if self._file.st_nlink > 1:
                raise OSError(errno.EMLINK, "it has a second name, a hard link")

    def has_file(self) -> bool:
        """Whether the name still leads to the file that is held."""
        return self._file is not None and _leads_to(self._path, self._file)

    def release(self) -> None:
        self._held.close()

    def _lock(self, path: Path, flags: int = 0) -> os.stat_result:
        from filelock import lock_descriptor

        with ExitStack() as failure:
            descriptor = os.open(path, os.O_RDONLY | flags, 0o666)
            failure.callback(os.close, descriptor)
            if not lock_descriptor(descriptor, blocking=False):
                raise BlockingIOError
            self._held.push(failure.pop_all())
        return os.fstat(descriptor)


def _leads_to(path: Path, file: os.stat_result) -> bool:
    try:
        return os.path.samestat(path.stat(), file)
    except OSError:
        return False


def _remove(path: Path, file: os.stat_result) -> None:
    if _leads_to(path, file):
        with suppress(OSError):
            path.unlink()

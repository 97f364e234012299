"""Reading an SQLite file as a crash, a copy or a restored backup left it, without changing it.

SQLite applies any log that it finds beside a file, even one left by the file that used to have that name.
"""

from __future__ import annotations

import shutil
import sqlite3
import tempfile
from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path
from typing import NamedTuple

JOURNAL, WAL, WAL_INDEX = "journal", "wal", "shm"
"""A journal undoes a write that was cut short. Format 1 kept its latest rows in a write-ahead log."""

_PATIENCE_SECONDS = 30
"""A reader has to find a gap between a busy writer's moves."""


class Header(NamedTuple):
    expects_wal: bool
    is_cut_short: bool
    """The file is smaller than it says. A write changes the header first, and adds its new pages last."""

    @classmethod
    def of(cls, path: Path) -> Header:
        with path.open("rb") as file:
            header = file.read(32)
        size = int.from_bytes(header[16:18]) * int.from_bytes(header[28:32])
        return cls(header[18:20] == b"\2\2", path.stat().st_size < size)


class OpenFile(NamedTuple):
    database: sqlite3.Connection
    is_alone: bool
    """Any log beside the file was left out, and must be discarded before a write."""


def beside(path: Path, suffix: str) -> Path:
    return path.with_name(f"{path.name}-{suffix}")


def connect(path: Path, options: str, patience: float = _PATIENCE_SECONDS) -> sqlite3.Connection:
    database = sqlite3.connect(f"{path.as_uri()}?{options}", patience, uri=True, check_same_thread=False)
    database.text_factory = bytes
    return database


def view(path: Path, is_sound: Callable[[sqlite3.Connection], bool], held: ExitStack) -> OpenFile:
    """The file with its log, or without it if the log is another's. It lasts as long as `held`."""

    def opened(options: str, file: Path = path) -> sqlite3.Connection:
        return held.enter_context(closing(connect(file, options)))

    expects_wal, alone = Header.of(path).expects_wal, opened("mode=ro&immutable=1")
    if beside(path, WAL).exists():
        if expects_wal and (is_sound(logged := opened("mode=ro")) or not is_sound(alone)):
            return OpenFile(logged, False)
        return OpenFile(alone, True)
    if expects_wal:
        # SQLite would create a log just to read it, which litters a folder or fails in a read-only one.
        return OpenFile(alone, True)
    if _begin_reading(live := opened("mode=ro")):
        return OpenFile(live, False)
    # The interrupted write was never acknowledged, so a sound file needs nothing from its journal.
    if is_sound(alone):
        return OpenFile(alone, True)
    copy = Path(held.enter_context(tempfile.TemporaryDirectory()), "memory")
    shutil.copyfile(path, copy)
    shutil.copyfile(beside(path, JOURNAL), beside(copy, JOURNAL))
    return OpenFile(opened("mode=rw", copy), False)


def discard_logs(path: Path) -> None:
    """Keep SQLite from applying them. A write-ahead log may hold another file's moves, so it is renamed."""
    if beside(path, WAL).exists():
        beside(path, WAL).replace(beside(path, f"stale-{WAL}"))
    for suffix in JOURNAL, WAL_INDEX:
        beside(path, suffix).unlink(missing_ok=True)


def _begin_reading(database: sqlite3.Connection) -> bool:
    """Keep writers out until the connection closes. False if a killed one left a journal."""
    try:
        database.executescript("BEGIN; PRAGMA schema_version")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_READONLY_ROLLBACK:
            raise
        return False
    return True

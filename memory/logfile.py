"""The SQLite file under a store: checksummed rows that are only ever added, and one writer at a time."""

from __future__ import annotations

import os
import shutil
import sqlite3
import stat
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from memory import recovery
from memory.locking import WriterLock
from memory.recovery import JOURNAL, WAL, Header, OpenFile, beside

FORMAT = 2
APPLICATION_ID = int.from_bytes(b"Clew")
RUN = 2**32
"""Entry N of run R has the id R * RUN + N. Entry 0 describes the run, and run 0 the file."""

_SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
CREATE TABLE entries (id INTEGER PRIMARY KEY, body TEXT NOT NULL, checkpoint BLOB, checksum INTEGER NOT NULL);
"""
_INSERT = "INSERT INTO entries VALUES (?, CAST(? AS TEXT), ?, ?)"
_TROUBLES = {
    sqlite3.SQLITE_NOTADB: "is not a Clew memory",
    sqlite3.SQLITE_CORRUPT: "is damaged",
    sqlite3.SQLITE_ERROR: "is damaged",
    sqlite3.SQLITE_BUSY: "is in use by another program",
    sqlite3.SQLITE_CONSTRAINT: "has moved on since this run was loaded",
}
_WRITERS_PATIENCE_SECONDS = 5
_ACCESS = threading.RLock()
"""Closing any descriptor of a file drops all of this process's SQLite locks on it, so threads take turns."""


class StoreError(Exception):
    """A memory file can't be used. The message is one line that names it and the cause."""


class Row(NamedTuple):
    id: int
    body: bytes
    checkpoint: bytes | None
    checksum: int
    """Covers the run so far, so a lost row shows as well as a changed one. SQLite checks no contents."""

    @classmethod
    def first(cls, run: int, body: bytes) -> Row:
        return cls(run * RUN, body, None, crc32(body))

    def then(self, body: bytes, checkpoint: bytes | None = None) -> Row:
        return Row(self.id + 1, body, checkpoint, crc32(checkpoint or b"", crc32(body, self.checksum)))


class LogFile:
    """Reads through read-only connections and connects to write only once there is a row to add,
    so a file that is refused is never touched."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._name = " ".join(os.fspath(path).splitlines())
        self._path = Path(os.path.realpath(path))
        self._lock: WriterLock | None = None
        self._writer: sqlite3.Connection | None = None

    @property
    def writable(self) -> bool:
        return self._lock is not None

    def error(self, trouble: str) -> StoreError:
        return StoreError(f"{self._name} {trouble}")

    def claim(self, first: Row) -> None:
        """Become the only writer. A missing or empty file is created with the row `first`."""
        with self._accessing("opened"):
            if self._path.exists():
                self._require_regular()
                if not os.access(self._path, os.W_OK):
                    raise self.error("is read-only")
            self._lock = WriterLock(self._path)
            if not self._path.exists() or not self._path.stat().st_size:
                self._create(first)
            self._lock.hold_file()

    def check(self) -> None:
        """Refuse what is no memory, is newer than this release or is damaged."""
        with self._reading() as (database, _):
            if database.execute("PRAGMA application_id").fetchone() != (APPLICATION_ID,):
                raise self.error("is not a Clew memory")
            (version,) = database.execute("PRAGMA user_version").fetchone()
            if version > FORMAT:
                raise self.error(f"is in format {version}, newer than this release of Clew reads ({FORMAT})")
            if version < 1 or not _has_sound_pages(database):
                raise self.error("is damaged")

    def lacks_wal(self) -> bool:
        """Whether this is a file of format 1 that was parted from its log while in use or after a crash."""
        with self._reading() as (_, is_alone):
            return is_alone and Header.of(self._path).expects_wal

    def select(self, clause: str, *values: int) -> list[Row]:
        """The rows that an SQL clause picks. Each follows the one before it, or begins a run."""
        with self._reading() as (database, _):
            found = database.execute(f"SELECT * FROM entries {clause} ORDER BY id", values).fetchall()
        if not _is_unbroken(rows := list(map(Row._make, found))):
            raise self.error("is damaged")
        return rows

    def append(self, after: Row, rows: Sequence[Row]) -> None:
        """Add all the rows, or none, to a file that has the row `after`. Then the file alone holds them."""
        with self._accessing("written"):
            self._require_held()
            self._writer = self._writer or self._connect_to_write()
            with self._writer as database:
                database.execute("BEGIN IMMEDIATE")
                found = database.execute("SELECT checksum FROM entries WHERE id = ?", [after.id])
                if found.fetchall() != [(after.checksum,)]:
                    raise self.error("was overwritten while in use, so nothing more can be stored")
                # Format 1's rows are rows of format 2 that leave out the newer fields.
                database.execute(f"PRAGMA user_version = {FORMAT}")
                database.executemany(_INSERT, rows)
            self._require_held()

    def close(self) -> None:
        with _ACCESS:
            if self._writer:
                with closing(self._writer), suppress(StoreError, sqlite3.Error):
                    # This removes the journal, unless its name is by now another file's.
                    self._require_held()
                    self._writer.execute("PRAGMA journal_mode = DELETE")
            if self._lock:
                self._lock.release()
            self._writer = self._lock = None

    def _require_regular(self) -> None:
        if not stat.S_ISREG(self._path.stat().st_mode):
            raise self.error("is not a Clew memory")

    def _require_held(self) -> None:
        if self._lock is None:
            raise self.error("is not open for writing")
        if not self._lock.has_file():
            raise self.error("was deleted, moved or replaced while in use, so nothing more can be stored")

    def _create(self, first: Row) -> None:
        """Build the file aside and move it into place, so that a crash leaves all of it or none."""
        draft = beside(self._path, "clew-draft")
        try:
            draft.unlink(missing_ok=True)
            recovery.discard_logs(self._path)
            with closing(sqlite3.connect(draft)) as database, database:
                database.executescript(f"PRAGMA journal_mode = MEMORY; BEGIN; {_SCHEMA}")
                database.execute(_INSERT, first)
            if self._path.exists():
                shutil.copymode(self._path, draft)
            draft.replace(self._path)
        finally:
            draft.unlink(missing_ok=True)

    def _connect_to_write(self) -> sqlite3.Connection:
        with self._reading() as (_, is_alone):
            if is_alone:
                recovery.discard_logs(self._path)
        with ExitStack() as failure:
            database = recovery.connect(self._path, "mode=rw", _WRITERS_PATIENCE_SECONDS)
            failure.callback(database.close)
            # A commit writes to the file itself, and reuses one journal, since making and deleting one
            # costs more than the write. Entering this mode takes in a write-ahead log.
            database.executescript("PRAGMA synchronous = FULL; PRAGMA journal_mode = PERSIST")
            failure.pop_all()
        return database

    @contextmanager
    def _reading(self) -> Iterator[OpenFile]:
        with self._accessing("read"), ExitStack() as held:
            self._require_regular()
            try:
                yield recovery.view(self._path, _is_sound, held)
            except sqlite3.DatabaseError as error:
                if _code(error) == sqlite3.SQLITE_CORRUPT and (header := Header.of(self._path)).is_cut_short:
                    log = beside(self._path, WAL if header.expects_wal else JOURNAL).name
                    cause = f"a copy taken in the middle of a write needs its log beside it, as {log!r}"
                    raise self.error(f"is damaged or incomplete: {cause}") from error
                raise

    @contextmanager
    def _accessing(self, done: str) -> Iterator[None]:
        try:
            with _ACCESS:
                yield
        except BlockingIOError:
            raise self.error("is in use by another writer") from None
        except OSError as error:
            raise self.error(f"can't be {done}: {error.strerror}") from error
        except sqlite3.Error as error:
            raise self.error(_TROUBLES.get(_code(error), f"can't be {done}: {error}")) from error
        except UnicodeDecodeError as error:
            # SQLite's own message quoted the damaged bytes.
            raise self.error("is damaged") from error


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _has_sound_pages(database: sqlite3.Connection) -> bool:
    return bool(database.execute("PRAGMA quick_check(1)").fetchone() == (b"ok",))


def _is_unbroken(rows: Iterable[Row]) -> bool:
    last = Row(-1, b"", None, 0)
    try:
        for row in rows:
            run, entry = divmod(row.id, RUN)
            last = last.then(row.body, row.checkpoint) if entry else Row.first(run, row.body)
            if row != last:
                return False
    except TypeError:
        return False
    return True


def _is_sound(database: sqlite3.Connection) -> bool:
    try:
        rows = map(Row._make, database.execute("SELECT * FROM entries ORDER BY id"))
        return _has_sound_pages(database) and _is_unbroken(rows)
    except (sqlite3.DatabaseError, UnicodeDecodeError):
        return False

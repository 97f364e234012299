"""The SQLite file under a store: checksummed rows that are only ever added, and one writer at a time."""

from __future__ import annotations

import fcntl
import os
import shutil
import sqlite3
import stat
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

FORMAT = 1
APPLICATION_ID = int.from_bytes(b"Clew")

_SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
CREATE TABLE entries (id INTEGER PRIMARY KEY, body TEXT NOT NULL, checkpoint BLOB, checksum INTEGER NOT NULL);
"""
_WAL_MODE = b"\2\2"
"""Bytes 18 and 19 of an SQLite file in that mode."""
_INSERT = "INSERT INTO entries VALUES (?, ?, ?, ?)"
_TROUBLES = {
    sqlite3.SQLITE_NOTADB: "is not a Clew memory",
    sqlite3.SQLITE_CORRUPT: "is damaged",
    sqlite3.SQLITE_ERROR: "is damaged",
    sqlite3.SQLITE_BUSY: "is in use by another program",
    sqlite3.SQLITE_CONSTRAINT: "has moved on since this run was loaded",
}


class StoreError(Exception):
    """A memory file can't be used. The message is one line that names it and the cause."""


class Row(NamedTuple):
    id: int
    body: str
    checkpoint: bytes | None
    checksum: int


class LogFile:
    """Reads through read-only connections and connects to write only once there is a row to add,
    so a file that is refused is never touched."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._name = " ".join(os.fspath(path).splitlines())
        self._path = Path(os.path.realpath(path))
        self._claim: int | None = None
        self._writer: sqlite3.Connection | None = None
        self._writing = threading.Lock()

    @property
    def writable(self) -> bool:
        return self._claim is not None

    def error(self, trouble: str) -> StoreError:
        return StoreError(f"{self._name} {trouble}")

    def claim(self, first: Row) -> None:
        """Become the only writer. A missing or empty file is created with the row `first`."""
        with self._reporting("opened"):
            if self._path.exists():
                self._require_regular()
                if not os.access(self._path, os.W_OK):
                    raise self.error("is read-only")
            self._lock()
            if not self._path.exists() or not self._path.stat().st_size:
                self._create(first)

    def check(self) -> None:
        """Refuse what is no memory, is newer than this release or is damaged."""
        with self._reading() as database:
            if database.execute("PRAGMA application_id").fetchone() != (APPLICATION_ID,):
                raise self.error("is not a Clew memory")
            (version,) = database.execute("PRAGMA user_version").fetchone()
            if version > FORMAT:
                raise self.error(f"is in format {version}, newer than this release of Clew reads ({FORMAT})")
            if version < 1 or database.execute("PRAGMA quick_check(1)").fetchone() != (b"ok",):
                raise self.error("is damaged")

    def select(self, clause: str, *values: int) -> list[tuple[int, bytes, bytes | None, int]]:
        """The rows that an SQL clause picks, with their bodies as bytes."""
        with self._reading() as database:
            return database.execute(f"SELECT * FROM entries {clause} ORDER BY id", values).fetchall()

    def append(self, rows: Sequence[Row]) -> None:
        """Add all the rows, or none. They are on the disk when this returns."""
        with self._writing, self._reporting("written"):
            if not self.writable:
                raise self.error("is not open for writing")
            self._writer = self._writer or self._connect_to_write()
            with self._writer:
                self._writer.executemany(_INSERT, rows)

    def close(self) -> None:
        with self._writing:
            if self._writer:
                # Out of WAL mode the file stands alone. If a reader or a full disk is in the way,
                # the log stays beside it, which loses nothing.
                with closing(self._writer), suppress(sqlite3.Error):
                    self._writer.execute("PRAGMA journal_mode = MEMORY")
            if self._claim is not None:
                with suppress(OSError):
                    self._beside("clew-lock").unlink()
                os.close(self._claim)
            self._writer = self._claim = None

    def _beside(self, suffix: str) -> Path:
        return self._path.with_name(f"{self._path.name}-{suffix}")

    def _require_regular(self) -> None:
        if not stat.S_ISREG(self._path.stat().st_mode):
            raise self.error("is not a Clew memory")

    def _lock(self) -> None:
        # A file of its own: closing any descriptor of the database would drop SQLite's locks on it.
        path = self._beside("clew-lock")
        while self._claim is None:
            descriptor = os.open(path, os.O_RDONLY | os.O_CREAT, 0o666)
            try:
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
                # The last writer may have removed the file between our opening and locking it.
                if os.fstat(descriptor).st_nlink:
                    self._claim = descriptor
            except BlockingIOError:
                raise self.error("is in use by another writer") from None
            finally:
                if self._claim is None:
                    os.close(descriptor)

    def _create(self, first: Row) -> None:
        """Build the file aside and move it into place, so that a crash leaves all of it or none."""
        draft = self._beside("clew-draft")
        try:
            # A log left by a deleted memory of this name would be applied to the new one.
            for stale in draft, self._beside("wal"), self._beside("shm"):
                stale.unlink(missing_ok=True)
            with closing(sqlite3.connect(draft)) as database, database:
                database.executescript(f"PRAGMA journal_mode = MEMORY; BEGIN; {_SCHEMA}")
                database.execute(_INSERT, first)
            if self._path.exists():
                shutil.copymode(self._path, draft)
            draft.replace(self._path)
        finally:
            draft.unlink(missing_ok=True)

    def _connect(self, options: str) -> sqlite3.Connection:
        return sqlite3.connect(f"{self._path.as_uri()}?{options}", uri=True, check_same_thread=False)

    def _connect_to_write(self) -> sqlite3.Connection:
        database = self._connect("mode=rw")
        try:
            # The change of mode writes one page. Going by way of MEMORY spares it a rollback journal,
            # which after a crash would keep read-only connections out.
            if database.execute("PRAGMA journal_mode").fetchone() != ("wal",):
                database.executescript("PRAGMA journal_mode = MEMORY; PRAGMA journal_mode = WAL;")
            database.execute("PRAGMA synchronous = FULL")
        except BaseException:
            database.close()
            raise
        return database

    @contextmanager
    def _reading(self) -> Iterator[sqlite3.Connection]:
        with self._reporting("read"):
            self._require_regular()
            with closing(self._connect("mode=ro&immutable=1" if self._stranded() else "mode=ro")) as database:
                database.text_factory = bytes
                yield database

    def _stranded(self) -> bool:
        """Whether the file is in WAL mode and has no log, as a copy of a live one is. SQLite would
        create a log just to read it, which litters a folder or fails in a read-only one."""
        if self._beside("wal").exists():
            return False
        with self._path.open("rb") as file:
            return file.read(20).endswith(_WAL_MODE)

    @contextmanager
    def _reporting(self, done: str) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise self.error(f"can't be {done}: {error.strerror}") from error
        except sqlite3.Error as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            raise self.error(_TROUBLES.get(code, f"can't be {done}: {error}")) from error
        except UnicodeDecodeError as error:
            # SQLite's own message quoted the damaged bytes.
            raise self.error("is damaged") from error

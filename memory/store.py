"""Runs kept in one SQLite file, move by move."""

from __future__ import annotations

import gc
import json
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, dataclass
from typing import Self
from zlib import crc32

from memory.core import Commit, Memory
from memory.entries import Encoder, Entry, decode
from memory.logfile import LogFile, Row, StoreError

__all__ = ["RunInfo", "Store", "StoreError"]

_RUN = 2**32
"""Entry N of run R has the id R * _RUN + N. Entry 0 describes the run, and run 0 the file."""
_HEADS = f"""WHERE id IN (
    WITH RECURSIVE heads(at) AS (
        VALUES (0) UNION ALL
        SELECT (SELECT min(id) FROM entries WHERE id >= at + {_RUN}) FROM heads WHERE at IS NOT NULL
    ) SELECT at FROM heads
)"""
_dumps = json.JSONEncoder(separators=(",", ":"), check_circular=False, default=dict).encode


@dataclass(frozen=True, slots=True)
class RunInfo:
    """What it takes to open a run's game again."""

    game: str
    fingerprint: str
    seed: int = 1
    size: int | None = None
    goal: str | None = None
    glance: bool = False


class Store:
    """The runs of one file, numbered from 1. Get one from `open` or `read`."""

    def __init__(self, file: LogFile) -> None:
        file.check()
        self._file = file
        self._latest: Memory | None = None
        about, *runs = self._heads()
        self.game: str = about["game"]
        """The game that the file was created with."""
        self.fingerprint: str = about["fingerprint"]
        self._last_run = len(runs)

    @classmethod
    def open(cls, path: str | os.PathLike[str], game: str, fingerprint: str) -> Self:
        """Open a file as its only writer, and create it if need be."""
        file = LogFile(path)
        with ExitStack() as failure:
            failure.callback(file.close)
            file.claim(_row(0, {"game": game, "fingerprint": fingerprint}))
            store = cls(file)
            if store.fingerprint != fingerprint:
                other = "another version of" if store.game == game else "another game,"
                raise file.error(f"belongs to {other} {store.game!r}")
            failure.pop_all()
        return store

    @classmethod
    def read(cls, path: str | os.PathLike[str]) -> Self:
        """Open a file without changing it, even while another process writes to it."""
        return cls(LogFile(path))

    def runs(self) -> dict[int, RunInfo]:
        with self._decoding():
            return {number: RunInfo(**head) for number, head in enumerate(self._heads()) if number}

    def begin(self, info: RunInfo) -> Memory:
        """A new run, which is stored and numbered with its first change: for an agent, the opening text."""
        if not self._file.writable:
            raise self._file.error("is not open for writing")
        self._flush()
        memory = Memory()
        self._attach(memory, info)
        return memory

    def load(self, run: int | None = None) -> Memory:
        """A run as it stands, the latest by default. On a writer, it goes on being stored."""
        self._flush()
        count = self._last_run if self._file.writable else len(self.runs())
        if not count:
            raise self._file.error("holds no run")
        run = count if run is None else run
        if not 1 <= run <= count:
            raise self._file.error(f"has no run {run}; its runs are 1 to {count}")
        with self._decoding(), _collector_paused():
            rows = self._file.select("WHERE id BETWEEN ? AND ?", run * _RUN, (run + 1) * _RUN - 1)
            checksum, checkpoints = 0, {}
            for at, (_, body, checkpoint, stored) in enumerate(rows):
                checksum = _checksum(body, checkpoint, checksum)
                if checksum != stored:
                    raise self._file.error("is damaged")
                if checkpoint is not None:
                    checkpoints[at] = checkpoint
            memory = decode(json.loads(b"[%b]" % b",".join(row[1] for row in rows)), checkpoints)
        if self._file.writable:
            self._attach(memory, Row(rows[-1][0], "", None, checksum))
        return memory

    def close(self) -> None:
        try:
            self._flush()
        finally:
            self._file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _attach(self, memory: Memory, last: Row | RunInfo) -> None:
        memory.journal = _Journal(self, Encoder(memory), last)
        self._latest = memory

    def _flush(self) -> None:
        latest, self._latest = self._latest, None
        if latest:
            latest.flush()

    def _append(self, last: Row | RunInfo, entry: Entry, checkpoint: bytes | None) -> Row:
        """Store an entry after a run's last row, or as the first of a new run."""
        rows = []
        if isinstance(last, RunInfo):
            last = _row((self._last_run + 1) * _RUN, asdict(last))
            rows.append(last)
        rows.append(_row(last.id + 1, entry, checkpoint, last.checksum))
        self._file.append(rows)
        self._last_run = max(self._last_run, last.id // _RUN)
        return rows[-1]

    def _heads(self) -> list[Entry]:
        with self._decoding():
            rows = self._file.select(_HEADS)
            found = [(id_, checksum) for id_, _, _, checksum in rows]
            if not rows or found != [(run * _RUN, crc32(row[1])) for run, row in enumerate(rows)]:
                raise self._file.error("is damaged")
            return [json.loads(row[1]) for row in rows]

    @contextmanager
    def _decoding(self) -> Iterator[None]:
        try:
            yield
        except (TypeError, ValueError, LookupError) as error:
            raise self._file.error("is damaged") from error


class _Journal:
    def __init__(self, store: Store, encoder: Encoder, last: Row | RunInfo) -> None:
        self._store, self._encoder, self._last = store, encoder, last

    def commit(self, commit: Commit) -> None:
        self._write(self._encoder.encode(commit), commit.checkpoint)
        self._encoder.mark_stored()

    def rewind(self, step: int) -> None:
        self._write({"rewind": step})

    def keep(self, key: str, value: str) -> None:
        self._write({"keep": {key: value}})

    def _write(self, entry: Entry, checkpoint: bytes | None = None) -> None:
        self._last = self._store._append(self._last, entry, checkpoint)


def _row(id_: int, entry: Entry, checkpoint: bytes | None = None, previous: int = 0) -> Row:
    body = _dumps(entry)
    return Row(id_, body, checkpoint, _checksum(body.encode(), checkpoint, previous))


def _checksum(body: bytes, checkpoint: bytes | None, previous: int) -> int:
    """Covers the run so far, so a lost row shows as well as a changed one. SQLite checks no contents."""
    checksum = crc32(body, previous)
    return checksum if checkpoint is None else crc32(checkpoint, checksum)


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Loading makes many objects and no garbage; searching them for cycles would double its time."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()

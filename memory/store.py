"""Runs kept in one SQLite file, move by move."""

from __future__ import annotations

import gc
import json
import logging
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, dataclass
from typing import Self

from memory.core import Commit, Memory
from memory.entries import Entry, EntryEncoder, decode
from memory.logfile import RUN, LogFile, Row, StoreError

__all__ = ["KNOWLEDGE", "RunInfo", "Store", "StoreError"]

KNOWLEDGE = "knowledge across games"
"""What a knowledge file has in place of a game's name and fingerprint."""

_HEADS = f"""WHERE id < {RUN} OR id IN (
    WITH RECURSIVE heads(at) AS (
        VALUES (0) UNION ALL
        SELECT (SELECT min(id) FROM entries WHERE id >= at + {RUN}) FROM heads WHERE at IS NOT NULL
    ) SELECT at FROM heads
)"""
_JSON = json.JSONEncoder(separators=(",", ":"), check_circular=False, default=dict)


@dataclass(frozen=True, slots=True)
class RunInfo:
    """What it takes to open a run's game again."""

    game: str
    fingerprint: str
    seed: int = 1
    size: int | None = None
    goal: str | None = None
    glance: bool = False
    goal_file: str | None = None
    """What the game's goal file said when it was last read, "" if there was none."""
    domain: str | None = None
    """The import path of the user's domain that played it. It is only ever shown, never loaded."""


class Store:
    """The runs of one file, numbered from 1. Get one from `open` or `read`."""

    def __init__(self, file: LogFile) -> None:
        file.check()
        self._file = file
        self._latest: Memory | None = None
        own, heads = self._index()
        about = json.loads(own[0].body)
        self.game: str = about["game"]
        """The game that the file was created with."""
        self.fingerprint: str = about["fingerprint"]
        self._last_head = (own[:1] + heads)[-1]
        if not heads and file.lacks_wal():
            raise file.error("was copied without its log (the name with -wal added), which holds its run")

    @classmethod
    def open(cls, path: str | os.PathLike[str], game: str, fingerprint: str) -> Self:
        """Open a file as its only writer, and create it if need be."""
        file = LogFile(path)
        with ExitStack() as failure:
            failure.callback(file.close)
            file.claim(Row.first(0, _body({"game": game, "fingerprint": fingerprint})))
            store = cls(file)
            store.require(game, fingerprint)
            if file.lacks_wal():
                logging.getLogger(__name__).warning(
                    "%s", file.error("has no log (-wal), so may lack its last moves")
                )
            failure.pop_all()
        return store

    @classmethod
    def read(cls, path: str | os.PathLike[str]) -> Self:
        """Open a file without changing it, even while another process writes to it."""
        return cls(LogFile(path))

    def require(self, game: str, fingerprint: str) -> None:
        """Refuse a file that was created for something else."""
        if self.fingerprint == fingerprint:
            return
        if self.fingerprint == KNOWLEDGE:
            raise self._file.error(f"holds {KNOWLEDGE}, and is no game's memory")
        if fingerprint == KNOWLEDGE:
            raise self._file.error(f"is the memory of {self.game!r}, and holds no {KNOWLEDGE}")
        other = "another version of" if self.game == game else "another game,"
        raise self._file.error(f"belongs to {other} {self.game!r}")

    def runs(self) -> dict[int, RunInfo]:
        (_, *amendments), heads = self._index()
        with self._decoding():
            runs = {head.id // RUN: json.loads(head.body) for head in heads}
            for amendment in (json.loads(row.body) for row in amendments):
                runs[amendment["run"]] = amendment["info"]
            return {number: RunInfo(**info) for number, info in runs.items()}

    def amend(self, run: int, info: RunInfo) -> None:
        """Store a run's new goal, or its game's new place."""
        own, heads = self._index()
        self._require_run(run, len(heads))
        self._file.append(own[-1], [own[-1].then(_body({"run": run, "info": asdict(info)}))])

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
        memory, last = self._read(run)
        if self._file.writable:
            self._attach(memory, last)
        return memory

    def copy(self, run: int) -> Memory:
        """A run as it stands, whose changes are not stored. Any thread may call it."""
        return self._read(run)[0]

    def _read(self, run: int | None) -> tuple[Memory, Row]:
        count = len(self._index()[1])
        run = count if run is None else run
        self._require_run(run, count)
        with self._decoding(), _collector_paused():
            rows = self._file.select("WHERE id BETWEEN ? AND ?", run * RUN, (run + 1) * RUN - 1)
            checkpoints = {at: row.checkpoint for at, row in enumerate(rows) if row.checkpoint is not None}
            memory = decode(json.loads(b"[%b]" % b",".join(row.body for row in rows)), checkpoints)
        return memory, rows[-1]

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
        memory.journal = _Journal(self, EntryEncoder(memory), last)
        self._latest = memory

    def _flush(self) -> None:
        latest, self._latest = self._latest, None
        if latest:
            latest.flush()

    def _append(self, last: Row | RunInfo, entry: Entry, checkpoint: bytes | None) -> Row:
        """Store an entry after a run's last row, or as the first of a new run."""
        if isinstance(last, Row):
            self._file.append(last, [row := last.then(_body(entry), checkpoint)])
        else:
            head = Row.first(self._last_head.id // RUN + 1, _body(asdict(last)))
            self._file.append(self._last_head, [head, row := head.then(_body(entry), checkpoint)])
            self._last_head = head
        return row

    def _index(self) -> tuple[list[Row], list[Row]]:
        """The file's own rows, and the first row of each run."""
        rows = self._file.select(_HEADS)
        own, heads = [row for row in rows if row.id < RUN], [row for row in rows if row.id >= RUN]
        if not own or any(head.id != run * RUN for run, head in enumerate(heads, 1)):
            raise self._file.error("is damaged")
        return own, heads

    def _require_run(self, run: int, count: int) -> None:
        if not count:
            raise self._file.error("holds no run")
        if not 1 <= run <= count:
            raise self._file.error(f"has no run {run}; its runs are 1 to {count}")

    @contextmanager
    def _decoding(self) -> Iterator[None]:
        try:
            yield
        except (TypeError, ValueError, LookupError) as error:
            raise self._file.error("is damaged") from error


class _Journal:
    def __init__(self, store: Store, encoder: EntryEncoder, last: Row | RunInfo) -> None:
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


def _body(entry: Entry) -> bytes:
    return _JSON.encode(entry).encode()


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

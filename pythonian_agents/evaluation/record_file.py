"""The file of an evaluation's records: a JSON object a line, written as each game finishes."""

from __future__ import annotations

import fcntl
import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO

from pythonian_agents.evaluation.job import Job
from pythonian_agents.evaluation.record import Record

_OPENING = b'{"game": '
_FIELDS = {"game", "policy", "seed", "won", "lost", "score", "max_score", "moves", "seconds", "commands"}


class RecordFileError(OSError):
    """The message is one line that names the file."""


class RecordFile:
    """Holds the file for one evaluation. Records of other games and options stay as they are."""

    def __init__(self, path: Path, jobs: Sequence[Job]) -> None:
        self._path = path
        self._file = self._open(path)
        try:
            self._file.seek(0)
            content = self._file.read()
            records = self._parse(content)
            # What failed is played again, and its new record takes the place of the old.
            digests = {job.digest for job in jobs}
            kept = [record for record in records if "error" not in record or record.get("job") not in digests]
            if content != (tidy := b"".join(map(_line, kept))):
                self._rewrite(tidy)
        except BaseException:
            self._file.close()
            raise
        self._finished = {record["job"]: record for record in kept if "job" in record}

    def finished(self, job: Job) -> Record | None:
        record = self._finished.get(job.digest)
        return record and record | {"game": job.game}

    def append(self, record: Record) -> None:
        self._file.write(_line(record))
        self._file.flush()

    def close(self) -> None:
        self._file.close()

    def _open(self, path: Path) -> BinaryIO:
        if path.exists() and not path.is_file():
            raise RecordFileError(f"{self._path} is not a file")
        file = path.open("a+b")
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            file.close()
            raise RecordFileError(f"{self._path} is in use by another evaluation") from None
        return file

    def _parse(self, content: bytes) -> list[Record]:
        *lines, last = content.decode(json.detect_encoding(content), errors="replace").split("\n")
        records = []
        for number, line in enumerate([*lines, last], 1):
            if record := _record_in(line):
                records.append(record)
            elif line.strip() and not (number > len(lines) and _is_torn(line)):
                raise RecordFileError(f"{self._path}: line {number} is not a record; choose another file")
        return records

    def _rewrite(self, content: bytes) -> None:
        path = self._path.resolve()
        draft = path.with_name(f".{path.name}.draft")
        stale, self._file = self._file, self._open(draft)
        with stale:
            self._file.truncate(0)
            self._file.write(content)
            self._file.flush()
            os.fsync(self._file.fileno())
            draft.chmod(path.stat().st_mode)
            draft.replace(path)


def _record_in(line: str) -> Record | None:
    try:
        record: Record = json.loads(line)
    except (ValueError, RecursionError):
        return None
    return record if isinstance(record, dict) and record.keys() >= _FIELDS else None


def _is_torn(line: str) -> bool:
    """Whether a killed evaluation could have left this at the end."""
    return line.encode()[: len(_OPENING)] == _OPENING[: len(line)]


def _line(record: Record) -> bytes:
    return json.dumps(record).encode() + b"\n"

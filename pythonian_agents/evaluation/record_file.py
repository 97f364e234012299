"""The file of an evaluation's records: a JSON object a line, written as each game finishes."""

from __future__ import annotations

import json
import os
import re
import tempfile
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import BinaryIO

from filelock import lock_descriptor
from pydantic import ConfigDict, TypeAdapter, ValidationError
from pydantic_core import from_json

from pythonian_agents.evaluation.data_files import digest_of
from pythonian_agents.evaluation.job import Job
from pythonian_agents.evaluation.record import Record

_FIELDS = list(Record.__annotations__)
_NEWER_FIELDS = {"budget", "glance", "stopped"}
_OPENING = '{"game": "'
# A TypedDict takes its configuration from the type that holds it.
_VALIDATOR = TypeAdapter(Record | None, config=ConfigDict(strict=True, allow_inf_nan=False))


class RecordFileError(OSError):
    """The message is one line that names the file."""


class RecordFile:
    """Holds the file for one evaluation. Lines of other games and options stay as they are."""

    def __init__(self, path: Path, jobs: Sequence[Job]) -> None:
        self._path = path
        self._digest_of = cache(digest_of)
        self._finished: dict[str, Record] = {}
        if path.exists() and not path.is_file():
            raise RecordFileError(f"{path} is not a file")
        self._file = self._locked(path.open("a+b"))
        try:
            self._file.seek(0)
            content = self._file.read()
            kept = self._read(content, {job.digest for job in jobs})
            if content != (tidy := "".join(f"{line}\n" for line in kept).encode()):
                self._rewrite(tidy)
        except BaseException:
            self._file.close()
            raise

    def finished(self, job: Job) -> Record | None:
        record = self._finished.get(job.digest)
        return record and record | {"game": job.game, "policy": job.policy}

    def append(self, record: Record) -> None:
        self._file.write(json.dumps(record).encode() + b"\n")
        self._file.flush()

    def close(self) -> None:
        self._file.close()

    def _locked(self, file: BinaryIO) -> BinaryIO:
        if not lock_descriptor(file.fileno(), blocking=False):
            file.close()
            raise RecordFileError(f"{self._path} is in use by another evaluation")
        return file

    def _read(self, content: bytes, digests: set[str]) -> Iterator[str]:
        """The lines to keep: all but Clew's own last one if it is cut short, and failures to play again."""
        try:
            lines = re.split(r"\r\n?|\n", content.decode(json.detect_encoding(content)))
        except UnicodeDecodeError:
            raise RecordFileError(f"{self._path} is not UTF-8 or UTF-16 text; choose another file") from None
        if _is_cut_short(lines[-1]):
            lines.pop()
        for number, line in enumerate(lines, 1):
            if line.strip():
                record = self._record_in(line, number)
                is_wanted, is_annotated = record.get("job") in digests, not record.keys() <= set(_FIELDS)
                if is_wanted and "error" in record and not is_annotated:
                    continue
                if is_wanted and "error" not in record and self._is_up_to_date(record):
                    self._finished[record["job"]] = record
            yield line

    def _is_up_to_date(self, record: Record) -> bool:
        is_unchanged = all(self._digest_of(path) == digest for path, digest in record.get("data", {}).items())
        return is_unchanged and record.keys() >= _NEWER_FIELDS

    def _record_in(self, line: str, number: int) -> Record:
        try:
            # The validator's own copy would have 3.0 for 3. Python's JSON also takes any file's name.
            record: Record = json.loads(line)
            if _VALIDATOR.validate_json(json.dumps(record, ensure_ascii=False).encode(errors="replace")):
                return record
            fault = ""
        except ValidationError as error:
            first = error.errors()[0]
            fault = f" ({first['loc'][0]}: {first['msg'].lower()})" if first["loc"] else ""
        except (ValueError, RecursionError):
            fault = ""
        raise RecordFileError(
            f"{self._path}: line {number} is not a record{fault}; mend it or choose another file"
        )

    def _rewrite(self, content: bytes) -> None:
        path = self._path.resolve()
        descriptor, name = tempfile.mkstemp(prefix=".clew-records-", dir=path.parent)
        draft = Path(name)
        stale, self._file = self._file, self._locked(os.fdopen(descriptor, "ab"))
        try:
            self._file.write(content)
            self._file.flush()
            os.fsync(descriptor)
            draft.chmod(path.stat().st_mode)
            draft.replace(path)
        finally:
            stale.close()
            draft.unlink(missing_ok=True)


def _is_cut_short(line: str) -> bool:
    """Whether this is the start of a line as Clew writes it, which a killed evaluation can leave."""
    if _OPENING.startswith(line):
        return True
    required = _FIELDS[: _FIELDS.index("budget")]
    names = re.findall(r'"(\w+)":', line)[: len(required)]
    if not line.startswith(_OPENING) or names != required[: len(names)]:
        return False
    try:
        from_json(line.encode())
    except ValueError as error:
        return str(error).startswith("EOF")
    return False

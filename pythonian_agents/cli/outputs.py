"""Before a command runs: no file that it writes may replace or spoil another."""

from __future__ import annotations

import os
import re
import shutil
import sys
from argparse import Namespace
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

from pythonian_agents.cli.settings import UsageError

_WRITTEN = ("memory", "knowledge", "records", "report", "table", "transcripts", "wire_log")
_ONLY_READING = ("export", "view")
_SQLITE_SIDE_FILE = re.compile(r"-(?:wal|shm|journal)$")
_HEAD_BYTES = 4096

_EARLIER = {
    "report": re.compile(rb"(?is).*<title>Clew evaluation</title>"),
    "table": re.compile(rb"\W*games\W+policy\W+(?:runs\W+)?wins\W|% Clew evaluation", re.IGNORECASE),
    "transcripts": re.compile(rb"\W*Clew transcript"),
}
"""How a file begins that Clew wrote whole, and may write again."""

_NO_LOG = re.compile(rb"(?s)(?:\xef\xbb\xbf)?\s*[{<]|.*\x00")
"""JSON, a page, a story or a database."""


def check_outputs(args: Namespace) -> None:
    """Raises UsageError. A memory and a records file also check their own content, when they are opened."""
    if args.command not in _ONLY_READING:
        for option, path in _outputs(args).items():
            check_output(option, path, args)


def check_output(option: str, path: Path, args: Namespace) -> None:
    others = {_flag(other): _identities(each) for other, each in _outputs(args).items() if other != option}
    for other, identities in (others | _standard_streams()).items():
        if identities & _identities(path):
            raise UsageError(f"{_flag(option)} and {other} name the same file, {path}")
    fault = _reserved(path) or _reserved(_real(path))
    if not fault and path.is_file():
        fault = "is not a folder" if path == getattr(args, "transcripts", None) else _occupied(option, path)
    if fault:
        raise UsageError(f"{_flag(option)} {path} {fault}; choose another name")


def check_writable(path: Path) -> None:
    existed = path.exists()
    if not path.is_fifo():
        path.open("a").close()
    if not existed:
        _real(path).unlink()
    if not (_is_device(path) or os.access(_real(path).parent, os.W_OK)):
        raise UsageError(f"can't write in the folder of {path}")


def write_whole(path: Path, text: str) -> None:
    """A kill or a full disk leaves the earlier file as it was."""
    content = text.encode(errors="replace")
    if _is_device(path):
        path.write_bytes(content)
        return
    target = _real(path)
    draft = target.with_name(f".clew-{uuid4().hex}")
    try:
        draft.write_bytes(content)
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _outputs(args: Namespace) -> dict[str, Path]:
    given = {option: getattr(args, option, None) for option in _WRITTEN}
    return {option: path for option, path in given.items() if path and not _is_device(path)}


def _reserved(path: Path) -> str | None:
    """Whether Clew would take a file of this name for something else, even one that isn't there yet."""
    from envs.catalogue import GAME_SUFFIXES
    from envs.sidecars import ANSWERS_ENDING, GOAL_ENDING, beside

    name, suffix = path.name.lower(), path.suffix.lower()
    if name.endswith((GOAL_ENDING, ANSWERS_ENDING)):
        return "is the name of a game's goal or answers"
    if suffix == ".json":
        return "is the name of a game's spec" if beside(path, ".z8") or beside(path, ".ulx") else None
    if suffix == ".py" or (suffix in GAME_SUFFIXES and suffix != ".dat"):
        return "is the name of a game or a program"
    database = Path(_SQLITE_SIDE_FILE.sub("", str(path)))
    return f"belongs to {database}" if database != path and database.exists() else None


def _occupied(option: str, path: Path) -> str | None:
    with path.open("rb") as file:
        head = file.read(_HEAD_BYTES)
    if option == "wire_log":
        is_other_output = _NO_LOG.match(head) or any(each.match(head) for each in _EARLIER.values())
        return "holds something other than a log" if is_other_output else None
    if head and option in _EARLIER and not _EARLIER[option].match(head):
        return f"would replace a file that is not an earlier {option.removesuffix('s')}"
    return None


def _identities(path: Path) -> set[object]:
    """What two names of one file share, through links too. SQLite's side files count as the database."""
    identities: set[object] = {_SQLITE_SIDE_FILE.sub("", str(_real(path))).casefold()}
    with suppress(OSError):
        status = path.stat()
        identities.add((status.st_dev, status.st_ino))
    return identities


def _standard_streams() -> dict[str, set[object]]:
    """The files that the shell has sent the command's own output to."""
    files: dict[str, set[object]] = {}
    for name, stream in ("standard output", sys.stdout), ("standard error", sys.stderr):
        with suppress(OSError, ValueError):
            status = os.fstat(stream.fileno())
            files[name] = {(status.st_dev, status.st_ino)}
    return files


def _is_device(path: Path) -> bool:
    return path.is_char_device() or path.is_fifo() or str(path) in ("/dev/stdout", "/dev/stderr")


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _flag(option: str) -> str:
    return "--" + option.replace("_", "-")

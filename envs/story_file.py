"""A story's bytes, from a bare file or from a Blorb archive."""

from __future__ import annotations

import struct
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from envs.interface import GameError

_LARGEST_FILE = 1024 * 1024
"""Twice the largest story, for padding."""
_GLULX = "a Glulx game, and Clew plays only Z-code"


def read_file(path: Path, name: str, at_most: int) -> bytes:
    """A game's bytes. Raises GameError, which calls it `name`."""
    with _opened(path, name) as file:
        return _read_whole(file, name, at_most)


def read_story(path: Path, name: str) -> bytes:
    """Refuses what isn't a whole story, by its header (Z-Machine Standard 1.1, section 11)."""
    with _opened(path, name) as file:
        head = file.read(12)
        if head[:4] == b"Glul":
            raise GameError(f"{name}: {_GLULX}")
        if (head[:4], head[8:]) == (b"FORM", b"IFRS"):
            story = _story_in_blorb(file, name)
        else:
            file.seek(0)
            story = _read_whole(file, name, _LARGEST_FILE)
    start, dictionary, objects, variables, static = (
        int.from_bytes(story[at : at + 2]) for at in range(6, 16, 2)
    )
    if min(start, dictionary, objects, variables, static) < 64 or not 1 <= story[0] <= 8:
        raise GameError(f"{name}: not a Z-machine story")
    if story[0] == 6:
        raise GameError(f"{name}: a version 6 story, which needs graphics")
    length = int.from_bytes(story[26:28]) * (2 if story[0] <= 3 else 4 if story[0] <= 5 else 8)
    if len(story) < max(length, start, dictionary, static):
        raise GameError(f"{name}: the story is truncated")
    return story


def _story_in_blorb(file: BinaryIO, name: str) -> bytes:
    """The first chunk is the index, whose `Exec` entry leads to the story (Blorb 2.0, sections 1 and 5)."""
    try:
        kind, _, count = struct.unpack(">4sII", file.read(12))
        if kind != b"RIdx":
            raise GameError(f"{name}: a Blorb archive with no index")
        index = struct.iter_unpack(">4sII", file.read(min(12 * count, 12 * 65536)))
        start = next((start for usage, _, start in index if usage == b"Exec"), None)
        if start is None:
            raise GameError(f"{name}: a Blorb archive that holds no game; open the story that came with it")
        file.seek(start)
        kind, length = struct.unpack(">4sI", file.read(8))
    except struct.error:
        raise GameError(f"{name}: the Blorb archive is truncated") from None
    if kind != b"ZCOD":
        raise GameError(f"{name}: holds {_GLULX if kind == b'GLUL' else 'a game that is not Z-code'}")
    return file.read(min(length, _LARGEST_FILE))


def _read_whole(file: BinaryIO, name: str, at_most: int) -> bytes:
    content = file.read(at_most + 1)
    if not content:
        raise GameError(f"{name}: the file is empty")
    if len(content) > at_most:
        raise GameError(f"{name}: over {at_most // 1024:,} KB, too large for a game of its kind")
    return content


@contextmanager
def _opened(path: Path, name: str) -> Iterator[BinaryIO]:
    try:
        # Reading a pipe could wait for ever.
        if path.exists() and not path.is_file():
            raise GameError(f"{name}: not a file")
        with path.open("rb") as file:
            yield file
    except OSError as error:
        raise GameError(f"{name}: {error.strerror}") from None
    except ValueError as error:
        raise GameError(f"{name!r}: {error}") from None

"""Find where each message ends in a stream of bytes. A ping keeps its socket open, so EOF won't do."""

from __future__ import annotations

import re
from collections.abc import Iterator

from pythonian_agents.kqml.terms import KQMLSyntaxError

_OPEN, _CLOSE, _BACKSLASH = b"()\\"
_NOT_SPACE = re.compile(rb"\S")
_SIMPLE_MESSAGE = re.compile(rb'\s*(\([^()"|\\]*(?:\([^()"|\\]*\)[^()"|\\]*)*\))\s*')
"""Most asks: one whole message, two lists deep, with nothing quoted."""
# What can end or interrupt the text within each kind of quote; 0 is outside any.
_MARKS = {0: re.compile(rb'[()"|\\]'), ord('"'): re.compile(rb'["\\]'), ord("|"): re.compile(rb"[|\\]")}


class Framer:
    """Takes linear time, however the stream is cut up."""

    __slots__ = ("_depth", "_limit", "_quote", "_scanned", "unfinished")

    def __init__(self, limit: int) -> None:
        self.unfinished = bytearray()
        self._limit = limit
        self._scanned = self._depth = self._quote = 0

    def feed(self, data: bytes) -> Iterator[str]:
        """The messages that these bytes complete. After an error, `unfinished` holds what caused it."""
        buffer = self.unfinished
        if not buffer and len(data) <= self._limit and (whole := _SIMPLE_MESSAGE.fullmatch(data)):
            yield whole[1].decode(errors="replace")
            return
        buffer += data
        while self._depth or self._find_start():
            end = self._find_end()
            if (end or len(buffer)) > self._limit:
                raise KQMLSyntaxError(f"the message is longer than the limit of {self._limit:,} bytes")
            if not end:
                return
            text = buffer[:end].decode(errors="replace")
            del buffer[:end]
            yield text

    def _find_start(self) -> bool:
        buffer = self.unfinished
        start = _NOT_SPACE.search(buffer)
        if start is None:
            buffer.clear()
            return False
        del buffer[: start.start()]
        if buffer[0] != _OPEN:
            raise KQMLSyntaxError("a message starts with (")
        self._scanned = self._depth = 1
        return True

    def _find_end(self) -> int:
        buffer, at, depth, quote = self.unfinished, self._scanned, self._depth, self._quote
        while depth and (found := _MARKS[quote].search(buffer, at)):
            at = found.end()
            mark = buffer[at - 1]
            if mark == _OPEN:
                depth += 1
            elif mark == _CLOSE:
                depth -= 1
            elif mark == _BACKSLASH:
                at += 1
            else:
                quote = 0 if quote else mark
        self._scanned, self._depth, self._quote = max(at, len(buffer)), depth, quote
        return 0 if depth else at

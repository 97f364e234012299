"""Accept connections from admitted peers and read their messages."""

from __future__ import annotations

import errno
import logging
import socket
import time
from collections.abc import Callable, Container
from contextlib import suppress
from selectors import EVENT_READ

from pythonian_agents.kqml import limits
from pythonian_agents.kqml.framing import Framer
from pythonian_agents.kqml.loop import Loop
from pythonian_agents.kqml.terms import KQMLSyntaxError

_CHUNK = 65536
_CHUNKS_A_TURN = 4
_ACCEPTS_A_TURN = 8
_DONT_WAIT = int(socket.MSG_DONTWAIT)
_UNFINISHED_MESSAGES = 8
"""All connections together may hold this many of the longest messages, half read."""

logger = logging.getLogger(__name__)


class Connection:
    __slots__ = ("framer", "has_spoken", "socket")

    def __init__(self, sock: socket.SocketType, framer: Framer) -> None:
        self.socket = sock
        self.framer: Framer | None = framer
        """None once the stream has gone wrong. The rest is read and dropped, to spare the peer a reset."""
        self.has_spoken = False

    def answer(self, text: str) -> None:
        """Write something short on this very socket, unless its peer has stopped reading."""
        with suppress(OSError):
            self.socket.send(f"{text}\n".encode(errors="replace"), _DONT_WAIT)


class Inbox:
    def __init__(
        self,
        loop: Loop,
        listener: socket.socket,
        admitted: Container[str],
        on_message: Callable[[str, Connection], None],
        on_malformed: Callable[[str, str], None],
        max_bytes: int = limits.MAX_MESSAGE_BYTES,
    ) -> None:
        self._loop, self._listener, self._admitted, self._max_bytes = loop, listener, admitted, max_bytes
        self._on_message, self._on_malformed = on_message, on_malformed
        self._heard_at: dict[Connection, float] = {}
        """The connections that stay open, the longest silent first."""
        self._unheard: set[Connection] = set()
        """Those of them whose first message is yet to come."""
        self._answered: list[Connection] = []
        self._family, self._last_refused = listener.family, ""
        listener.setblocking(False)
        loop.call_soon(self._open)
        loop.call_at_close(self._close)

    def _open(self) -> None:
        # Older connections are read before a new one is accepted, which keeps a peer's messages in order.
        self._loop.watch(self._listener, EVENT_READ, self._accept, last=True)
        self._close_idle()

    def _catch_up(self) -> None:
        """See the answered connections out, and take the next ones as a batch, which costs far less."""
        answered, self._answered = self._answered, []
        for connection in answered:
            self._read(connection)
        for _ in range(_ACCEPTS_A_TURN):
            if self._unheard or not self._accept():
                break

    def _accept(self) -> bool:
        """Whether there was a connection, and it held a whole message."""
        try:
            # The public accept() is this and a wrapper object, which takes longer to make than the call.
            descriptor, address = self._listener._accept()  # type: ignore[attr-defined]
        except OSError as error:
            if error.errno == errno.EMFILE and self._heard_at:
                self._drop(next(iter(self._heard_at)))
            return False
        sock = socket.SocketType(self._family, socket.SOCK_STREAM, 0, descriptor)
        if address[0] not in self._admitted:
            sock.close()
            if address[0] != self._last_refused:
                self._last_refused = address[0]
                logger.warning("Refused a connection from %s, which is not an allowed host", address[0])
            return False
        connection = Connection(sock, Framer(self._max_bytes))
        self._read(connection, until_spoken=True)
        return connection.has_spoken

    def _read(self, connection: Connection, *, until_spoken: bool = False) -> None:
        for _ in range(_CHUNKS_A_TURN):
            try:
                data = connection.socket.recv(_CHUNK, _DONT_WAIT)
            except BlockingIOError:
                break
            except OSError:
                data = b""
            if not data:
                self._drop(connection)
                return
            self._frame(connection, data)
            if until_spoken and connection.has_spoken:
                if not self._answered:
                    self._loop.call_after_replies(self._catch_up)
                self._answered.append(connection)
                return
        self._keep(connection)

    def _frame(self, connection: Connection, data: bytes) -> None:
        if connection.framer is None:
            return
        try:
            for text in connection.framer.feed(data):
                connection.has_spoken = True
                self._on_message(text, connection)
        except KQMLSyntaxError as error:
            self._refuse(connection, str(error))

    def _refuse(self, connection: Connection, why: str) -> None:
        framer, connection.framer = connection.framer, None
        # A stray ) after a message must not draw a second reply to it.
        if framer and framer.unfinished and (framer.unfinished.startswith(b"(") or not connection.has_spoken):
            self._on_malformed(framer.unfinished.decode(errors="replace"), why)

    def _keep(self, connection: Connection) -> None:
        if self._heard_at.pop(connection, None) is None:
            if len(self._heard_at) >= limits.MAX_CONNECTIONS:
                self._drop(next(iter(self._heard_at)))
            self._loop.watch(connection.socket, EVENT_READ, lambda: self._read(connection))
        self._heard_at[connection] = time.monotonic()
        (self._unheard.discard if connection.has_spoken else self._unheard.add)(connection)
        if connection.framer and len(connection.framer.unfinished) > _CHUNK:
            held = sum(len(other.framer.unfinished) for other in self._heard_at if other.framer)
            if held > _UNFINISHED_MESSAGES * self._max_bytes:
                self._refuse(connection, "too many long messages are arriving at once")

    def _drop(self, connection: Connection) -> None:
        if self._heard_at.pop(connection, None) is not None:
            self._loop.forget(connection.socket)
            self._unheard.discard(connection)
        connection.socket.close()
        if connection.framer and connection.framer.unfinished:
            self._refuse(connection, "the message ends before its ( or its string is closed")

    def _close_idle(self) -> None:
        cutoff = time.monotonic() - limits.IDLE_SECONDS
        for connection in [each for each, heard_at in self._heard_at.items() if heard_at < cutoff]:
            self._drop(connection)
        self._loop.call_later(limits.IDLE_SECONDS / 10, self._close_idle)

    def _close(self) -> None:
        self._listener.close()
        for connection in [*self._heard_at, *self._answered]:
            connection.socket.close()

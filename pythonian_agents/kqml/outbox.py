"""Send messages to one peer: in order, one connection each, and never blocking."""

from __future__ import annotations

import errno
import logging
import socket
import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from selectors import EVENT_WRITE
from threading import Lock

from pythonian_agents.kqml import limits
from pythonian_agents.kqml.addresses import Address, family_of
from pythonian_agents.kqml.loop import Loop
from pythonian_agents.kqml.message import RequestError
from pythonian_agents.kqml.waiting import settle

_HOLD_FOR_CLOSE = int(getattr(socket, "MSG_MORE", 0))
"""On Linux, lets a message and its close travel in one packet."""
_OVERHEAD = 64
"""What Python spends on a queued string beside its characters."""
_MESSAGES_A_TURN = 16
_SHORT_QUEUE = 16
_STALLED_SECONDS = 1.0
_UNREAD_SECONDS = 10.0
_RETRY_SECONDS = 0.1
_LEAST_PATIENCE, _MOST_PATIENCE = 0.002, 2.0

logger = logging.getLogger(__name__)


@dataclass(slots=True)
class _Receipt:
    """Queued behind some messages, to tell whether they all went."""

    future: Future[None]
    lost_before: int


_Queue = deque[str | _Receipt]


class Outbox:
    """Holds what a peer that is down or slow can't take yet, up to a limit. Any thread may add to it."""

    def __init__(self, loop: Loop, on_sent: Callable[[str], None], on_down: Callable[[], None]) -> None:
        self.address: Address = ("", 0)
        self.is_down = False
        self.backlog = 0
        """In bytes."""
        self._loop, self._on_sent, self._on_down = loop, on_sent, on_down
        self._greeting: _Queue = deque()
        self._urgent: _Queue = deque()
        self._ordered: _Queue = deque()
        self._lock = Lock()
        self._busy = self._closed = False
        self._lost = 0
        self._progress_at = 0.0
        self._patience = _LEAST_PATIENCE
        self._transfer: _Transfer | None = None
        self._spare: socket.SocketType | None = None
        """Made while nobody waits, for the next message."""
        loop.call_at_close(self.close)

    @property
    def is_long(self) -> bool:
        return len(self._ordered) > _SHORT_QUEUE

    def put(self, texts: Sequence[str], *, urgent: bool = False, share: float = 1.0) -> None:
        """Queue all of these or none, within a share of the limit. Urgent ones overtake the rest."""
        size = sum(map(len, texts)) + _OVERHEAD * len(texts)
        with self._lock:
            if self._closed:
                raise RequestError("the agent has stopped")
            if self.backlog + size > share * limits.MAX_BACKLOG_BYTES:
                raise RequestError("the limit on messages that the peer has not read is reached")
            self.backlog += size
            (self._urgent if urgent else self._ordered).extend(texts)
            self._get_busy()

    def put_with_receipt(self, texts: Sequence[str]) -> Future[None]:
        """The future ends when the last of these has been sent."""
        receipt = _Receipt(Future(), self._lost)
        self.put(texts)
        with self._lock:
            self._ordered.append(receipt)
            self._get_busy()
        if self._closed:
            self.close()
        return receipt.future

    def greet(self, texts: Sequence[str]) -> Future[None]:
        """Send these before all else, in place of an earlier greeting. For the holder of the baton."""
        receipt = _Receipt(Future(), self._lost)
        with self._lock:
            self.backlog += sum(len(text) + _OVERHEAD for text in texts)
            self.backlog -= sum(len(text) + _OVERHEAD for text in self._greeting if isinstance(text, str))
            self._greeting.clear()
            self._greeting.extend([*texts, receipt])
            self._get_busy()
        return receipt.future

    def wait_until_within(self, size: int, seconds: float = float("inf")) -> None:
        """Wait for the backlog to shrink, but only while the peer is reading."""
        deadline = time.monotonic() + seconds
        while self.backlog > size and not self.is_down and not self._closed:
            if time.monotonic() > min(deadline, self._progress_at + _STALLED_SECONDS):
                return
            time.sleep(0.002)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            unsent = [*self._greeting, *self._urgent, *self._ordered]
            self._ordered.clear()
        if self._transfer:
            self._transfer.socket.close()
        if self._spare:
            self._spare.close()
        for item in unsent:
            if isinstance(item, _Receipt):
                settle(item.future, error=RequestError("the agent stopped before everything was sent"))

    def _get_busy(self) -> None:
        if not self._busy:
            self._busy, self._progress_at = True, time.monotonic()
            self._loop.call_soon(self._send_some)

    def _send_some(self) -> None:
        for _ in range(_MESSAGES_A_TURN):
            with self._lock:
                queue = self._greeting or self._urgent or self._ordered
                if not queue:
                    self._busy = False
                    self._spare = self._spare or self._new_socket()
                    return
                item = queue.popleft()
            if isinstance(item, _Receipt):
                lost = self._lost > item.lost_before
                settle(item.future, error=RequestError("the peer did not take a message") if lost else None)
            elif not self._begin(item, queue):
                return
        self._loop.call_soon(self._send_some)

    def _new_socket(self) -> socket.SocketType | None:
        try:
            sock = socket.SocketType(family_of(self.address[0]))
        except OSError:
            return None
        sock.setblocking(False)
        return sock

    def _begin(self, text: str, queue: _Queue) -> bool:
        """Whether the message went at once, as it does on loopback. If not, a callback carries on."""
        sock, self._spare = self._spare or self._new_socket(), None
        if sock is None:
            queue.appendleft(text)
            self._loop.call_later(_RETRY_SECONDS, self._send_some)
            return False
        self._transfer = transfer = _Transfer(sock, text, text.encode(errors="replace") + b"\n", queue)
        problem = sock.connect_ex(self.address)
        if problem not in (0, errno.EINPROGRESS):
            # Running out of local ports says nothing about the peer.
            self._fail(transfer, peer_is_down=problem != errno.EADDRNOTAVAIL)
            return False
        return self._write(transfer)

    def _write(self, transfer: _Transfer) -> bool:
        try:
            transfer.sent += transfer.socket.send(memoryview(transfer.data)[transfer.sent :], _HOLD_FOR_CLOSE)
        except OSError as error:
            if error.errno not in (errno.EAGAIN, errno.ENOTCONN):
                self._fail(transfer, peer_is_down=True)
                return False
        else:
            self.is_down, self._progress_at = False, time.monotonic()
        if transfer.sent < len(transfer.data):
            self._await_room(transfer)
            return False
        # Before the close, which is what the peer waits for.
        self._on_sent(transfer.text)
        with suppress(OSError):
            # A close alone would not end the message while a forked child holds the socket.
            transfer.socket.shutdown(socket.SHUT_WR)
        self._end(transfer)
        self._release(transfer)
        self._patience = max(_LEAST_PATIENCE, 0.9 * self._patience if transfer.waited else 0)
        return True

    def _await_room(self, transfer: _Transfer) -> None:
        if not transfer.waited:
            transfer.waited = True
            self._loop.watch(transfer.socket, EVENT_WRITE, lambda: self._resume(transfer))
            self._loop.call_later(self._patience, lambda: self._check(transfer))

    def _resume(self, transfer: _Transfer) -> None:
        if transfer is self._transfer and self._write(transfer):
            self._send_some()

    def _check(self, transfer: _Transfer) -> None:
        if transfer is not self._transfer:
            return
        # The handshake may have ended while this thread was kept from looking.
        self._resume(transfer)
        if transfer is not self._transfer:
            return
        if not transfer.sent:
            # A peer with a full listen queue ignores the call, which the kernel repeats only after a second.
            gave_up = self._patience >= _MOST_PATIENCE
            self._patience = min(2 * self._patience, _MOST_PATIENCE)
            self._fail(transfer, peer_is_down=gave_up, pause=0)
        elif time.monotonic() > self._progress_at + _UNREAD_SECONDS:
            self._fail(transfer, peer_is_down=False)
        else:
            self._loop.call_later(_STALLED_SECONDS, lambda: self._check(transfer))

    def _fail(self, transfer: _Transfer, *, peer_is_down: bool, pause: float = _RETRY_SECONDS) -> None:
        self._end(transfer)
        if transfer.sent:
            # Sending it again could hold up everything behind it for ever.
            logger.warning("%s:%d did not read a message to its end: %.80s", *self.address, transfer.text)
            self._lost += 1
            self._release(transfer)
        else:
            transfer.queue.appendleft(transfer.text)
        self._loop.call_later(pause, self._send_some)
        if peer_is_down:
            self.is_down = True
            self._on_down()

    def _end(self, transfer: _Transfer) -> None:
        self._transfer = None
        if transfer.waited:
            self._loop.forget(transfer.socket)
        transfer.socket.close()

    def _release(self, transfer: _Transfer) -> None:
        with self._lock:
            self.backlog -= len(transfer.text) + _OVERHEAD


@dataclass(slots=True)
class _Transfer:
    socket: socket.SocketType
    text: str
    data: bytes
    queue: _Queue
    sent: int = 0
    waited: bool = False

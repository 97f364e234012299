"""A facilitator and its clients on bare sockets, so that only the agent is timed."""

from __future__ import annotations

import re
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count

_REGISTERED_PORT = re.compile(rb'^\(register .*"socket://[^"]*:(\d+)"')
_REPLY_ID = re.compile(rb":in-reply-to ([^\s)]+)")


class Wire:
    def __init__(self) -> None:
        self.port = self.agent_port = 0
        self._ids = count()
        self.listen()

    def listen(self) -> None:
        self._server = socket.create_server(("127.0.0.1", self.port), backlog=4096)
        self.port = self._server.getsockname()[1]

    def close(self) -> None:
        self._server.close()

    def send(self, performative: str, content: str, sender: str = "client") -> bytes:
        """Returns the id that the reply will bear."""
        identifier = f"r{next(self._ids)}"
        with socket.socket() as sock:
            sock.connect(("127.0.0.1", self.agent_port))
            addresses = f":sender {sender} :receiver GameAgent :reply-with {identifier}"
            sock.sendall(f"({performative} {addresses} :content {content})".encode())
        return identifier.encode()

    def receive(self, timeout: float = 60) -> tuple[bytes, bytes]:
        """The next message, after the id that it answers. Raises TimeoutError."""
        if self._server.gettimeout() != timeout:
            self._server.settimeout(timeout)
        connection, _ = self._server.accept()
        chunks = []
        with connection, suppress(ConnectionError):
            while chunk := connection.recv(65536):
                chunks.append(chunk)
        message = b"".join(chunks)
        found = None if message.startswith(b"(advertise") else _REPLY_ID.search(message)
        return found[1] if found else b"", message

    def await_reply(self, identifier: bytes) -> bytes:
        while True:
            answered, message = self.receive()
            if message.startswith(b"(error"):
                raise RuntimeError(message.decode())
            if answered == identifier:
                return message

    def call(self, performative: str, content: str, sender: str = "client") -> bytes:
        return self.await_reply(self.send(performative, content, sender))

    def await_registration(self) -> None:
        while not (found := _REGISTERED_PORT.match(self.receive()[1])):
            pass
        self.agent_port = int(found[1])

    def drain(self, quiet: float) -> list[tuple[bytes, bytes]]:
        """What comes before the first silence of this length."""
        messages = []
        with suppress(TimeoutError):
            while True:
                messages.append(self.receive(quiet))
        return messages

    def storm(self, query: str, clients: int, requests: int, patience: float) -> tuple[float, int]:
        """Each client asks again when answered or out of patience. Gives the seconds and the losses."""
        unanswered: set[bytes] = set()
        sent = given_up = 0
        started = time.perf_counter()
        while sent < requests or len(unanswered) > given_up:
            while sent < requests and len(unanswered) - given_up < clients:
                unanswered.add(self.send("ask-one", query))
                sent += 1
            try:
                unanswered.discard(self.receive(patience)[0])
            except TimeoutError:
                given_up = len(unanswered)
        return time.perf_counter() - started, len(unanswered)


@contextmanager
def agent_process(*module_and_arguments: str) -> Iterator[tuple[Wire, int]]:
    """A registered agent in a process of its own, and its pid. It must take companionsKQML's flags."""
    wire = Wire()
    with socket.create_server(("127.0.0.1", 0)) as probe:
        free_port = probe.getsockname()[1]
    command = [sys.executable, "-m", *module_and_arguments, "-p", str(wire.port), "-l", str(free_port)]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        try:
            wire.await_registration()
            wire.drain(0.3)
            yield wire, process.pid
        finally:
            process.kill()
            wire.close()

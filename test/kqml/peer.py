"""A facilitator on bare sockets that shares no code with the agent under test."""

import queue
import socket
import threading
import time
from contextlib import suppress

PATIENCE = 60


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)
    return result


class Peer:
    def __init__(self, host="127.0.0.1", port=0, backlog=1024):
        self.server = socket.create_server((host, port), backlog=backlog)
        self.host, self.port = host, self.server.getsockname()[1]
        self.messages = queue.Queue()
        self.registrations = queue.Queue()
        self.advertisements = queue.Queue()
        self.reading = threading.Event()
        self.reading.set()
        self.pause = 0
        self.agent = None
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        self.reading.set()
        with suppress(OSError):
            self.server.shutdown(socket.SHUT_RDWR)
        self._thread.join(PATIENCE)
        self.server.close()

    def _serve(self):
        with suppress(OSError):
            while self.reading.wait():
                with self.server.accept()[0] as connection, connection.makefile("rb") as stream:
                    text = stream.read().decode().removesuffix("\n")
                boxes = {"(register": self.registrations, "(advertise": self.advertisements}
                if text:
                    boxes.get(text.partition(" ")[0], self.messages).put(text)
                if self.pause:
                    time.sleep(self.pause)

    def await_registration(self):
        text = self.registrations.get(timeout=PATIENCE)
        self.agent = ("127.0.0.1", int(text.rstrip(")").split()[-1]))
        return text

    def connect(self, source=None):
        return socket.create_connection(self.agent, PATIENCE, (source or self.host, 0))

    def send(self, text):
        with self.connect() as sock:
            sock.sendall(text if isinstance(text, bytes) else text.encode())

    def next(self):
        return self.messages.get(timeout=PATIENCE)

    def call(self, performative, content, more=""):
        """Send a request, and give its reply's performative and the text of its content."""
        self.send(f"({performative} :sender S :receiver A :reply-with id1 {more} :content {content})")
        return self.reply()

    def reply(self, to="id1"):
        text = self.next()
        performative, found, content = text[1:-1].partition(
            f" :sender A :receiver S :in-reply-to {to} :content "
        )
        assert found, text
        return performative, content

    def assert_silence(self):
        """Requests like this one are answered in order, so its reply shows that none came before it."""
        self.send("(no-such-performative :sender S :reply-with barrier)")
        assert self.reply("barrier")[0] == "error"

    def ping(self, source=None):
        with self.connect(source) as sock, sock.makefile("rb") as stream:
            sock.sendall(b"(ping :sender S :reply-with p1)")
            return stream.readline().decode().strip()

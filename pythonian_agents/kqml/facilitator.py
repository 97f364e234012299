"""A stand-in for a Companion's facilitator, on real sockets: for demos, consoles and tests."""

from __future__ import annotations

import logging
import socket
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from threading import Condition
from typing import Self

from pythonian_agents.kqml import limits
from pythonian_agents.kqml.addresses import LOOPBACK, listen, resolve, split_address
from pythonian_agents.kqml.framing import Framer
from pythonian_agents.kqml.inbox import Connection, Inbox
from pythonian_agents.kqml.loop import Lane, Loop
from pythonian_agents.kqml.message import Message, RequestError
from pythonian_agents.kqml.outbox import Outbox
from pythonian_agents.kqml.terms import KQMLSyntaxError, Symbol, Term, as_term, brief
from pythonian_agents.kqml.traffic import Traffic, TrafficListener
from pythonian_agents.kqml.waiting import Waiting, id_key, outcome

_PING_SECONDS = 2.0
_TIMEOUT = 30.0

logger = logging.getLogger(__name__)


class Facilitator:
    """Takes registrations on loopback, routes between its agents, and speaks to them as `name`.

    Queries, facts and actions are text or terms. Callbacks run on the thread that reads the sockets,
    in order of arrival, so they must not wait for a reply.
    """

    def __init__(self, port: int = 0, *, name: str = "session-reasoner") -> None:
        self.port, self.name = port, Symbol(name)
        self.received: deque[Message] = deque(maxlen=10_000)
        """The latest messages. Copy it with `list` before going through it."""
        self._loop, self._traffic, self._waiting = Loop(), Traffic(), Waiting()
        self._agents: dict[str, Outbox] = {}
        self._callbacks: dict[str, Callable[[Message], object]] = {}
        self._arrival = Condition()
        self._pings = Lane(self._loop, 1)

    def start(self) -> Self:
        listener = listen(LOOPBACK, [self.port])
        self.port = listener.getsockname()[1]
        Inbox(self._loop, listener, {LOOPBACK}, self._receive, self._on_malformed, limits.MAX_BACKLOG_BYTES)
        self._loop.call_at_close(self._waiting.abandon)
        self._loop.call_later(_PING_SECONDS, self._ping_everyone)
        self._loop.start(daemon=True)
        return self

    def stop(self) -> None:
        for outbox in list(self._agents.values()):
            outbox.wait_until_within(0, seconds=0.2)
        self._loop.stop()

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *_: object) -> None:
        self.stop()

    def add_traffic_listener(self, listener: TrafficListener) -> Callable[[], None]:
        """Show a callback every message but routine pings; "out" is towards an agent. Returns its remover."""
        return self._traffic.add_listener(listener)

    def wait_for(self, name: str, timeout: float | None = _TIMEOUT) -> None:
        """Block until an agent has registered."""
        with self._arrival:
            if not self._arrival.wait_for(lambda: name.lower() in self._agents, timeout):
                raise TimeoutError(f"{name} did not register within {timeout} s")

    def wait_for_message(self, test: Callable[[Message], bool], timeout: float | None = _TIMEOUT) -> Message:
        """The first message in `received` that passes the test, as soon as there is one."""
        with self._arrival:
            found = self._arrival.wait_for(lambda: next(filter(test, self.received), None), timeout)
        if found is None:
            raise TimeoutError(f"no such message came within {timeout} s")
        return found

    def ask(
        self,
        name: str,
        query: Term,
        performative: str = "ask-all",
        response: str | None = None,
        timeout: float | None = _TIMEOUT,
    ) -> Term:
        """The content of the reply; for stream-all, of all of them. `response` is "pattern" or "bindings"."""
        form = Symbol(f":{response.lstrip(':')}") if response else None
        return self.request(name, Message.of(performative, response=form, content=as_term(query)), timeout)

    def achieve(self, name: str, action: Term, timeout: float | None = None) -> Term:
        task = (Symbol("task"), Symbol(":action"), as_term(action))
        return self.request(name, Message.of("achieve", content=task), timeout)

    def tell(self, name: str, fact: Term, timeout: float | None = _TIMEOUT) -> Term:
        """Tell a fact and wait for its :ok. Use `send` for one that the agent won't acknowledge."""
        return self.request(name, Message.of("tell", content=as_term(fact)), timeout)

    def untell(self, name: str, fact: Term, timeout: float | None = _TIMEOUT) -> Term:
        return self.request(name, Message.of("untell", content=as_term(fact)), timeout)

    def subscribe(
        self, name: str, query: Term, callback: Callable[[Message], object], timeout: float | None = _TIMEOUT
    ) -> Symbol:
        """Wait for the :ok, and return the id. The callback gets each later tell, untell or error."""
        identifier = self._waiting.new_id()
        ask = Message.of("ask-all", content=as_term(query)).to_term()
        self._callbacks[id_key(identifier)] = callback
        try:
            self.request(name, Message.of("subscribe", reply_with=identifier, content=ask), timeout)
        except BaseException:
            del self._callbacks[id_key(identifier)]
            raise
        return identifier

    def unsubscribe(self, name: str, identifier: Symbol, timeout: float | None = _TIMEOUT) -> None:
        try:
            self.request(name, Message.of("discard", in_reply_to=identifier), timeout)
        finally:
            self._callbacks.pop(id_key(identifier), None)

    def ping(self, name: str) -> Term:
        """The content of the agent's update."""
        return Message.parse(self._exchange(self._outbox(name), self._ping_text(name))).content

    def request(self, name: str, message: Message, timeout: float | None = _TIMEOUT) -> Term:
        """Send a message, addressed and with an id, and wait for the content of its reply."""
        outbox, message = self._outbox(name), self._addressed(name, message)
        reply = self._waiting.expect(message)
        outbox.put([str(message)])
        return outcome(reply, timeout, f"{message.performative} {brief(message.fields.get('content', ()))}")

    def send(self, name: str, message: Message | str) -> None:
        """Send without waiting: a Message with its addresses filled in, or text exactly as it is."""
        text = message if isinstance(message, str) else str(self._addressed(name, message))
        outbox = self._outbox(name)
        if Message.salvage(text).performative == "ping":
            self._pings.submit(lambda: self._relay_ping(outbox, text))
        else:
            outbox.put([text])

    def _addressed(self, name: str, message: Message) -> Message:
        return Message(
            message.performative, {"sender": self.name, "receiver": Symbol(name), **message.fields}
        )

    def _outbox(self, name: str) -> Outbox:
        if outbox := self._agents.get(name.lower()):
            return outbox
        raise RequestError(f"no agent named {name} has registered")

    def _receive(self, text: str, _: Connection | None = None) -> None:
        try:
            message = Message.parse(text)
        except KQMLSyntaxError as error:
            self._on_malformed(text, str(error))
            return
        self._traffic.report("in", text)
        with self._arrival:
            self.received.append(message)
            self._arrival.notify_all()
            try:
                self._route(message, text)
            except Exception:
                logger.exception("Could not deal with %.200r", text)

    def _route(self, message: Message, text: str) -> None:
        receiver = str(message.get("receiver") or self.name).lower()
        if message.performative == "register":
            self._register(message)
        elif receiver in self._agents:
            self._agents[receiver].put([text])
        elif message.is_reply:
            callback = self._callbacks.get(id_key(message.get("in-reply-to")))
            if not self._waiting.resolve(message) and callback:
                callback(message)
        elif message.get("reply-with") and message.sender and message.performative != "advertise":
            why = f"no agent named {receiver} is here to answer"
            self.send(message.sender, Message.of("error", in_reply_to=message.get("reply-with"), content=why))

    def _register(self, message: Message) -> None:
        where = message.content
        if not (message.sender and isinstance(where, tuple) and where and isinstance(where[0], str)):
            raise RequestError("register needs a :sender and a socket:// address")
        host, port = split_address(where[0])
        outbox = self._agents.get(message.sender.lower())
        outbox = outbox or Outbox(self._loop, lambda text: self._traffic.report("out", text), lambda: None)
        outbox.address = (resolve(host)[0], port or 0)
        self._agents[message.sender.lower()] = outbox

    def _on_malformed(self, text: str, why: str) -> None:
        self._traffic.report("in", text)
        identifier = Message.salvage(text).get("in-reply-to")
        self._waiting.resolve(Message.of("error", in_reply_to=identifier, content=f"malformed reply: {why}"))

    def _ping_everyone(self) -> None:
        """An agent that hears nothing takes its facilitator to have restarted."""
        agents = list(self._agents.items())

        def ping() -> None:
            for name, outbox in agents:
                with suppress(OSError, KQMLSyntaxError):
                    self._exchange(outbox, self._ping_text(name), _PING_SECONDS / 4)
            self._loop.call_soon(lambda: self._loop.call_later(_PING_SECONDS, self._ping_everyone))

        self._pings.submit(ping, refusable=False)

    def _ping_text(self, name: str) -> str:
        return str(self._addressed(name, Message.of("ping", reply_with=self._waiting.new_id())))

    def _relay_ping(self, outbox: Outbox, text: str) -> None:
        self._traffic.report("out", text)
        with suppress(OSError):
            update = self._exchange(outbox, text)
            self._loop.call_soon(lambda: self._receive(update))

    @staticmethod
    def _exchange(outbox: Outbox, ping: str, timeout: float = _TIMEOUT) -> str:
        """A ping alone is answered on its own socket."""
        with socket.create_connection(outbox.address, timeout) as sock:
            sock.sendall(ping.encode(errors="replace"))
            framer = Framer(limits.MAX_MESSAGE_BYTES)
            while data := sock.recv(4096):
                for update in framer.feed(data):
                    return update
        raise ConnectionError("the agent closed the connection without answering the ping")

"""The base class of an agent that serves Companions: Pythonian's calls, on a transport that loses nothing."""

from __future__ import annotations

import logging
import socket
import sys
from argparse import ArgumentParser
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future
from contextlib import ExitStack
from datetime import datetime
from os import PathLike
from threading import Event
from typing import Any, Self

from pythonian_agents.kqml import handlers
from pythonian_agents.kqml.addresses import check_port, is_loopback, place
from pythonian_agents.kqml.answers import read_bindings, replies
from pythonian_agents.kqml.discovery import DEFAULT_PORT, find_port
from pythonian_agents.kqml.dispatch import Dispatcher
from pythonian_agents.kqml.handlers import Handler
from pythonian_agents.kqml.inbox import Inbox
from pythonian_agents.kqml.link import Link
from pythonian_agents.kqml.message import Message, RequestError
from pythonian_agents.kqml.porting import Overrides, stock_message
from pythonian_agents.kqml.query import Bindings, unwrap
from pythonian_agents.kqml.stock import Pythonian, expression, from_python
from pythonian_agents.kqml.subscriptions import Canceller, Feed
from pythonian_agents.kqml.terms import NIL, Symbol, T, Term, brief, read, write
from pythonian_agents.kqml.traffic import TrafficListener, WireLog
from pythonian_agents.kqml.waiting import outcome, settle

logger = logging.getLogger(__name__)


class CompanionAgent(Pythonian):  # type: ignore[misc]
    """Serve with `add_ask`, `add_achieve` and `add_subscription`, or override the four hooks.

    Nothing listens and no thread runs until `start()` or `with`.
    """

    name: str = "Pythonian"

    def __init__(
        self,
        *,
        host: str = "localhost",
        port: int | None = None,
        listener_port: int | None = None,
        debug: bool = False,
        name: str | None = None,
        allow: Iterable[str] = (),
        advertise_as: str | None = None,
        wire_log: str | PathLike[str] | None = None,
        verify_port: bool = False,
    ) -> None:
        # Pythonian's constructor is not called: it binds, starts threads and registers.
        self.name = name or self.name
        self.host, self.port, self.listener_port = host, port, listener_port
        self.debug, self.verify_port = debug, verify_port
        self.asks: dict[str, Handler] = {}
        self.achieves: dict[str, Handler] = {}
        self.ready, self.state, self.starttime, self.reply_id_counter = True, "idle", datetime.now(), 1
        self.num_subs = 0
        self.__allow = [allow] if isinstance(allow, str) else list(allow)
        self.__advertise_as, self.__wire_log = advertise_as, wire_log
        self.__topics = handlers.Topics()
        self.__link = Link(self.name)
        self.__overrides = Overrides(self, CompanionAgent)
        self.__dispatcher = Dispatcher(self, self.__link, self.__overrides)
        if self.__overrides.has("send", "reply", "error_reply"):
            self.__link.detour = self.__overrides.send
        if self.__overrides.has("response_to_query"):
            self.__topics.respond = self.__overrides.update
        self.__started = False
        self.__stopped = Event()

    # The hooks.

    def answer(self, query: Term, limit: int) -> Iterable[Bindings]:
        """The answers to a query, wrappers and all, of which no more than `limit` are read.

        It may block, and may run on several threads at once.
        """
        pattern = unwrap(query)
        return handlers.answers_from(pattern, handlers.call_ask(self.asks, pattern))

    def achieve(self, actions: list[Term], request: Message) -> Future[Term]:
        """Take on a request's actions without blocking. The future's result or exception is the reply."""
        done: Future[Term] = Future()

        def act() -> None:
            try:
                done.set_result(handlers.act(self.achieves, actions))
            except BaseException as error:
                done.set_exception(error)

        self.__dispatcher.side_by_side.submit(act)
        return done

    def told(self, fact: Term, request: Message, holds: bool) -> Future[None] | None:
        """Take a tell or an untell that is no reply. A future is answered with :ok; None is not answered."""
        logger.debug("Received %r", str(request))
        taken: Future[None] = Future()
        settle(taken)
        return taken

    def watch(self, query: Term, feed: Feed) -> Canceller:
        """Push a query's current answers, and then its changes until the returned function is called."""
        return self.__topics.watch(query, feed)

    def ping_content(self) -> Term:
        facts = {
            ":agent": Symbol(self.name),
            ":uptime": read(self.uptime()),
            ":status": Symbol(":OK"),
            ":state": from_python(self.state),
            ":machine": from_python(socket.gethostname()),
            ":subscriptions": len(self.__dispatcher.subscriptions.current()),
        }
        return tuple(part for key, value in facts.items() for part in (Symbol(key), value))

    # The life cycle.

    @classmethod
    def parse_command_line_args(cls, argv: Sequence[str] | None = None) -> Self:
        """Make and start an agent from companionsKQML's flags. `argv` begins with the program's name."""
        parser = ArgumentParser(description=f"Run the agent {cls.name}.")
        parser.add_argument("-u", "--url", dest="host", help="the Companion's host")
        parser.add_argument("-p", "--port", type=int, help="its port")
        parser.add_argument("-l", "--listener_port", type=int, help="the port to listen on")
        parser.add_argument("-d", "--debug", action="store_true", help="show every message")
        parser.add_argument("-v", "--verify_port", action="store_true", help="check the pid in portnum.dat")
        flags = parser.parse_args((argv or sys.argv)[1:])
        try:
            return cls.init_check_companions(**vars(flags))
        except (OSError, ValueError) as error:
            parser.exit(2, f"{parser.prog}: {error}\n")

    @classmethod
    def init_check_companions(
        cls,
        host: str | None = None,
        port: int | None = None,
        listener_port: int | None = None,
        debug: bool | None = None,
        verify_port: bool = False,
    ) -> Self:
        """Make and start an agent, leaving the subclass's defaults for whatever is not given."""
        given: dict[str, Any] = {
            "host": host,
            "port": port,
            "listener_port": listener_port,
            "debug": debug or None,
        }
        agent = cls(**{key: value for key, value in given.items() if value is not None})
        agent.verify_port |= verify_port
        return CompanionAgent.start(agent)

    def start(self) -> Self:
        """Listen, and register as soon as the facilitator is up. Starting twice changes nothing."""
        if self.__stopped.is_set():
            raise RuntimeError("an agent that has stopped can't start again")
        if self.__started:
            return self
        link = self.__link
        check_port(self.port or 0)
        with ExitStack() as undo:
            where = place(self.host, self.listener_port, self.__allow, self.__advertise_as)
            undo.callback(where.listener.close)
            self.__open_logs()
            undo.pop_all()
        self.__started, link.name = True, Symbol(self.name)
        self.listener_port = where.listener.getsockname()[1]
        dispatcher = self.__dispatcher
        Inbox(link.loop, where.listener, where.admitted, dispatcher.receive, dispatcher.receive_malformed)
        search = self.__find_port if not self.port and is_loopback(where.facilitator_ip) else None
        self.port = search() if search else self.port or DEFAULT_PORT
        link.open((where.facilitator_ip, self.port), where.advertised, search)
        if self.__overrides.has("register"):
            self.register()
        return self

    def stop(self) -> None:
        """End within a second, whatever handlers and peers are doing."""
        self.ready = False
        if self.__started and not self.__stopped.is_set():
            self.__link.outbox.wait_until_within(0, seconds=0.3)
            self.__link.loop.stop()
            self.__dispatcher.subscriptions.end_all()
        self.__stopped.set()

    def exit(self, n: int = 0) -> None:
        """Send what is queued, for as long as the facilitator reads it, and stop."""
        try:
            if self.__started:
                self.__link.outbox.wait_until_within(0)
        finally:
            CompanionAgent.stop(self)

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        if failure is None:
            self.__link.outbox.wait_until_within(0)
        self.stop()

    def wait_registered(self, timeout: float | None = None) -> bool:
        """Whether the registration and the advertisements had gone out within the time."""
        return self.__link.registered.wait(timeout)

    def wait(self, timeout: float | None = None) -> bool:
        """Block until the agent is stopped."""
        return self.__stopped.wait(timeout)

    def wait_for_room(self) -> None:
        """Pace a producer of updates: wait while the backlog is long and the facilitator is reading it."""
        self.__link.wait_for_room()

    def add_traffic_listener(self, listener: TrafficListener) -> Callable[[], None]:
        """Show every message to a callback that must not block. Returns the function that removes it."""
        return self.__link.traffic.add_listener(listener)

    def subscribers(self) -> list[tuple[str, Term]]:
        return [(feed.subscriber, feed.query) for feed in self.__dispatcher.subscriptions.current()]

    def __find_port(self) -> int:
        self.port = find_port(self.verify_port) or DEFAULT_PORT
        return self.port

    def __open_logs(self) -> None:
        if self.__wire_log is not None:
            log = WireLog(self.__wire_log)
            self.add_traffic_listener(log)
            self.__link.loop.call_at_close(log.close)
        if self.debug:
            layer = logging.getLogger(__package__)
            layer.setLevel(logging.DEBUG)
            if not layer.hasHandlers():
                layer.addHandler(logging.StreamHandler())
            self.add_traffic_listener(lambda direction, text: logger.debug("%s %r", direction, text))

    # What the agent offers.

    def add_ask(self, func: Handler, name: str | None = None) -> None:
        handlers.add_handler(self.asks, func, name)

    def add_achieve(self, func: Handler, name: str | None = None) -> None:
        handlers.add_handler(self.achieves, func, name)

    def add_subscription(self, pattern: Term) -> None:
        self.__topics.add(expression(pattern))
        self.advertise_subscribe(pattern)
        self.num_subs += 1

    def update_subscription(self, pattern: Term, *args: object) -> None:
        """Fill the pattern's variables in order, and tell the subscribers at once if that is news."""
        self.wait_for_room()
        self.__topics.update(expression(pattern), args)

    def advertise(self, pattern: Term) -> None:
        self.__link.advertise(expression(pattern), subscribable=False)

    def advertise_subscribe(self, pattern: Term) -> None:
        self.__link.advertise(expression(pattern), subscribable=True)

    # What it asks of others.

    def ask_agent(
        self, receiver: str, query: object, *, context: str | None = None, timeout: float | None = 30
    ) -> list[dict[str, Term]]:
        """Ask for all of a query's answers and wait. Each maps the variables' names to their values."""
        where = None if context is None else expression(context)
        ask = self.__message(
            "ask-all", receiver, expression(query), response=Symbol(":bindings"), context=where
        )
        answers = outcome(self.__link.request(ask), timeout, brief(ask.content))
        if not isinstance(answers, tuple):
            raise RequestError(f"the reply holds {brief(answers)} in place of a list of answers")
        return [{str(name): value for name, value in read_bindings(each).items()} for each in answers]

    def achieve_on_agent(self, receiver: str, data: object) -> Future[Term]:
        """The future ends with the content of the reply, or with a RequestError."""
        return self.__link.request(self.__message("achieve", receiver, expression(data)))

    def insert_data(self, receiver: str, data: object, wm_only: bool = False) -> Future[None]:
        return self.__insert(receiver, [expression(data)], wm_only)

    def insert_to_microtheory(
        self, receiver: str, data: object, mt_name: Term, wm_only: bool = False
    ) -> Future[None]:
        return self.insert_data(receiver, write(_within(mt_name, data)), wm_only)

    def insert_microtheory(
        self, receiver: str, data_list: Iterable[object], mt_name: Term, wm_only: bool = False
    ) -> Future[None]:
        """The future ends when the last insert has been sent. If any fact is malformed, none is sent."""
        given = list(data_list)
        facts = (_within(mt_name, fact) for fact in given)
        if not self.__overrides.has("insert_data", "insert_to_microtheory"):
            return self.__insert(receiver, facts, wm_only)
        list(facts)  # Raises if one is malformed.
        for fact in given:
            self.insert_to_microtheory(receiver, fact, mt_name, wm_only)
        return self.__link.queue([])

    def __insert(self, receiver: str, facts: Iterable[Term], wm_only: bool) -> Future[None]:
        # A case has thousands of facts, so what their messages share is written once.
        opening = str(self.__message("insert", receiver, None, **{"wm-only?": T if wm_only else NIL}))[:-1]
        return self.__link.send(f"{opening} :content {write(fact)})" for fact in facts)

    def __message(
        self, performative: str, receiver: str, content: Term | None, **fields: Term | None
    ) -> Message:
        sender, to = Symbol(self.name), Symbol(receiver)
        return Message.of(performative, sender=sender, receiver=to, **fields, content=content)

    # Pythonian's lower level, in pykqml's objects. Its `reply` and `error_reply` end up in `send`.

    def send(self, msg: object) -> Future[None]:
        """Send a Message, a pykqml performative, or the text of one."""
        return self.__link.queue([_as_message(msg)])

    def reply(self, msg: object, reply_msg: object) -> None:
        request, reply = _as_message(msg), _as_message(reply_msg)
        back = {"receiver": request.get("sender"), "in-reply-to": request.get("reply-with")}
        fields = reply.fields | {key: value for key, value in back.items() if value is not None}
        addressed = Message(reply.performative, dict(sorted(fields.items(), key=lambda f: f[0] == "content")))
        if (collected := getattr(msg, "collected_replies", None)) is not None:
            collected.append(addressed)
        else:
            self.send(stock_message(addressed))

    def error_reply(self, msg: object, comment: str) -> None:
        self.reply(msg, stock_message(Message.of("error", sender=Symbol(self.name), content=str(comment))))

    def register(self) -> None:
        self.__link.loop.call_soon(self.__link.register)

    def response_to_query(self, msg: object, content: object, results: object, response_type: object) -> None:
        query = from_python(content)
        ask = Message.of("ask-one", content=query, response=from_python(response_type))
        envelope = self.__link.envelope(_as_message(msg))
        (text,) = replies(ask, envelope, lambda *_: handlers.answers_from(unwrap(query), results))
        self.reply(msg, stock_message(Message.parse(text)))

    def receive_other_performative(self, msg: object, content: object = None) -> None:
        """What a subclass's `receive_...` reaches through `super()`."""
        message = _as_message(msg)
        if content is not None:
            message.fields["content"] = from_python(content)
        self.__dispatcher.handle(message)

    receive_ask_one = receive_ask_all = receive_ask_if = receive_stream_all = receive_other_performative
    receive_achieve = receive_tell = receive_untell = receive_subscribe = receive_other_performative
    receive_discard = receive_eos = receive_error = receive_sorry = receive_other_performative


def _within(microtheory: Term, fact: object) -> Term:
    return (Symbol("ist-Information"), expression(microtheory), expression(fact))


def _as_message(value: object) -> Message:
    return value if isinstance(value, Message) else Message.from_term(expression(value))

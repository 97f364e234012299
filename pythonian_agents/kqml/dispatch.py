"""Take each message that arrives to the agent's hook for it, and see that it gets its one reply."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from functools import partial
from typing import Any, Protocol

from pythonian_agents.kqml import limits
from pythonian_agents.kqml.answers import ASKS, replies
from pythonian_agents.kqml.inbox import Connection
from pythonian_agents.kqml.link import Link
from pythonian_agents.kqml.loop import Lane
from pythonian_agents.kqml.message import OK, Message, RequestError
from pythonian_agents.kqml.porting import Overrides, Route
from pythonian_agents.kqml.query import Bindings, unwrap
from pythonian_agents.kqml.subscriptions import Canceller, Feed, Subscriptions
from pythonian_agents.kqml.terms import KQMLSyntaxError, Symbol, Term, brief, head, write

logger = logging.getLogger(__name__)


class Hooks(Protocol):
    def answer(self, query: Term, limit: int) -> Iterable[Bindings]: ...
    def achieve(self, actions: list[Term], request: Message) -> Future[Term]: ...
    def told(self, fact: Term, request: Message, holds: bool) -> Future[None] | None: ...
    def watch(self, query: Term, feed: Feed) -> Canceller: ...
    def ping_content(self) -> Term: ...


class Dispatcher:
    def __init__(self, agent: Hooks, link: Link, overrides: Overrides) -> None:
        self._agent, self._link, self._overrides = agent, link, overrides
        self.side_by_side = Lane(link.loop, limits.MAX_HANDLERS)
        self._in_turn = Lane(link.loop, 1, may_overtake=True)
        self.subscriptions = Subscriptions(link, agent.watch, self._in_turn)
        self._acting: set[Future[Term]] = set()
        self._routes: dict[str, Route] = {
            **dict.fromkeys(ASKS, self._ask),
            "achieve": self._achieve,
            "tell": self._tell,
            "untell": self._tell,
            "subscribe": self.subscriptions.subscribe,
            **dict.fromkeys(("discard", "cancel", "unsubscribe"), self.subscriptions.unsubscribe),
        }

    def receive(self, text: str, connection: Connection) -> None:
        try:
            message = Message.parse(text)
        except KQMLSyntaxError as error:
            self.receive_malformed(text, str(error))
            return
        self._link.traffic.report("in", text)
        self._link.heard(message)
        if message.performative == "ping":
            self._attempt(message, lambda ping: self._ping(ping, connection))
        elif not self._is_only_for_its_future(message):
            self._attempt(message, self._schedule)

    def _is_only_for_its_future(self, message: Message) -> bool:
        """Settles a reply's request. Under Pythonian, `receive_tell` hears how an achieve ended."""
        asked = self._link.waiting.resolve(message) if message.is_reply else None
        return asked is not None and not (asked == "achieve" and self._override(message.performative))

    def _override(self, kind: str) -> Route | None:
        return self._overrides.receiver(kind, is_served=kind in self._routes)

    def receive_malformed(self, text: str, why: str) -> None:
        self._link.traffic.report("in", text)
        message, why = Message.salvage(text), f"malformed message: {why}"
        if message.is_reply:
            self._link.waiting.resolve(
                Message.of("error", in_reply_to=message.get("in-reply-to"), content=why)
            )
        self._fail(message, RequestError(why))

    def handle(self, message: Message) -> None:
        """Do what the layer does with a message, whatever a subclass overrides."""
        if message.is_reply:
            if message.performative in ("error", "sorry"):
                logger.warning("Received %.300r", str(message))
        elif route := self._routes.get(message.performative):
            route(message)
        else:
            raise RequestError(f"the performative {brief(Symbol(message.performative))} is not supported")

    def _schedule(self, message: Message) -> None:
        kind = message.performative
        override = self._override(kind)
        lane = self.side_by_side if override or kind in ASKS else self._in_turn
        lane.submit(lambda: self._attempt(message, override or self.handle))

    def _attempt(self, message: Message, route: Route) -> None:
        try:
            route(message)
        except BaseException as error:
            self._fail(message, error)

    def _fail(self, message: Message, error: BaseException) -> None:
        if isinstance(error, RequestError | KQMLSyntaxError):
            why = str(error)
        else:
            why = f"{type(error).__name__}: {error}"
            logger.warning("%s failed: %r", message.performative, why)
            logger.debug("Where it failed", exc_info=error)
        if not message.is_reply:
            self._link.refuse(message, why[:2000])

    def _ping(self, request: Message, connection: Connection) -> None:
        update = f"(update {self._link.envelope(request)} :content {write(self._agent.ping_content())})"
        self._link.traffic.report("out", update)
        connection.answer(update)

    def _ask(self, request: Message) -> None:
        answer: Callable[[Term, int], Iterable[Bindings]] = self._agent.answer
        if self._overrides.has("response_to_query") and not self._overrides.has("answer"):
            if request.performative == "ask-one" and unwrap(request.content) is request.content:
                self._overrides.respond(request)
                return
            answer = partial(self._overrides.answers, request)
        texts = replies(request, self._link.envelope(request), answer)
        urgent = self._link.outbox.is_long and self._may_overtake(request)
        self._link.post(request, texts, urgent=urgent, share=limits.BULK_SHARE)

    def _may_overtake(self, ask: Message) -> bool:
        # Between actions, an ask is a subscriber's only way to learn that it has heard everything.
        return bool(self._acting) or not self.subscriptions.of(ask.sender)

    def _achieve(self, request: Message) -> None:
        actions = _actions_in(request.content)
        if not actions:
            raise RequestError("achieve names no action")
        acting = self._agent.achieve(actions, request)
        self._acting.add(acting)
        acting.add_done_callback(self._acting.discard)
        self._reply_when_done(request, acting, None)

    def _tell(self, request: Message) -> None:
        if taken := self._agent.told(request.content, request, request.performative == "tell"):
            self._reply_when_done(request, taken, OK)

    def _reply_when_done(self, request: Message, future: Future[Any], content: Term | None) -> None:
        def reply(request: Message) -> None:
            result = future.result()
            self._link.reply(request, content or (() if result is None else result))

        future.add_done_callback(lambda _: self._attempt(request, reply))


def _actions_in(content: Term) -> list[Term]:
    kind = head(content)
    if not kind or not isinstance(content, tuple):
        raise RequestError(f"an action is a list that starts with its name, not {brief(content)}")
    if kind == "eval":
        raise RequestError("eval is never carried out")
    if kind == "task":
        action = Message.from_term(content).get("action")
        return _actions_in(action) if action else []
    if kind in ("theset", "thelist", "actionsequence", "quote"):
        return [action for part in content[1:] for action in _actions_in(part)]
    return [content]

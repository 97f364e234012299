"""A subclass's overrides of Pythonian's methods, called where the stock library would call them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from pythonian_agents.kqml import handlers
from pythonian_agents.kqml.message import Message, RequestError
from pythonian_agents.kqml.query import Bindings, unify, unwrap
from pythonian_agents.kqml.stock import Pythonian, as_performative, to_stock
from pythonian_agents.kqml.subscriptions import Feed
from pythonian_agents.kqml.terms import Term, brief

Route = Callable[[Message], None]

_WITHOUT_PERFORMATIVE = ("receive_eof", "receive_other_performative", "receive_message_missing")
_RECEIVERS = {
    method.removeprefix("receive_").replace("_", "-"): method
    for method in dir(Pythonian)
    if method.startswith("receive_") and not method.startswith(_WITHOUT_PERFORMATIVE)
}


class Overrides:
    def __init__(self, agent: Any, base: type) -> None:
        self._agent, self._base = agent, base

    def has(self, *methods: str) -> bool:
        """Whether any is replaced, by the subclass or on the instance."""
        found = (getattr(getattr(self._agent, method), "__func__", None) for method in methods)
        return any(own is not getattr(self._base, name) for own, name in zip(found, methods, strict=True))

    def receiver(self, performative: str, *, is_served: bool) -> Route | None:
        """The override that takes a kind of message. One that the layer serves is no "other performative"."""
        method = _RECEIVERS.get(performative, "" if is_served else "receive_other_performative")
        return partial(self._receive, method) if method and self.has(method) else None

    def _receive(self, method: str, message: Message) -> None:
        takes_content = "content" in getattr(Pythonian, method).__code__.co_varnames[:3]
        content = [to_stock(message.content)] if takes_content else []
        getattr(self._agent, method)(stock_message(message), *content)

    def send(self, text: str, request: Message | None) -> object:
        """Pass a message down the stock chain: `error_reply`, `reply`, `send`."""
        message = Message.parse(text)
        if request is None:
            return self._agent.send(stock_message(message))
        if message.performative == "error":
            return self._agent.error_reply(stock_message(request), message.content)
        return self._agent.reply(stock_message(request), stock_message(message))

    def respond(self, request: Message) -> None:
        """Leave the reply to a plain `ask-one` to `response_to_query`."""
        query = request.content
        results = next(handlers.rows(handlers.call_ask(self._agent.asks, query)), None)
        self._respond(stock_message(request), query, results, request.get("response"))

    def answers(self, request: Message, query: Term, limit: int) -> Iterator[Bindings]:
        """For the asks that Pythonian lacks: the fact that `response_to_query` makes of each result."""
        pattern = unwrap(query)
        for row in handlers.rows(handlers.call_ask(self._agent.asks, pattern)):
            if handlers.is_no_answer(row, pattern):
                continue
            for reply in self._collect(request, pattern, row, None):
                if reply.performative == "error":
                    raise RequestError(str(reply.content))
                if (bindings := unify(pattern, reply.content, {})) is not None:
                    yield bindings
                elif reply.content != ():
                    raise RequestError(f"response_to_query gave {brief(reply.content)} for {brief(pattern)}")

    def update(self, feed: Feed, values: Sequence[object]) -> None:
        for reply in self._collect(feed.request, unwrap(feed.query), tuple(values), feed.response):
            feed.put(str(reply))

    def _collect(self, request: Message, query: Term, results: object, form: Term | None) -> list[Message]:
        """The replies of `response_to_query`, which `CompanionAgent.reply` hands over unsent."""
        msg = stock_message(request)
        replies: list[Message] = []
        msg.collected_replies = replies
        self._respond(msg, query, results, form)
        return replies

    def _respond(self, msg: object, query: Term, results: object, form: Term | None) -> None:
        self._agent.response_to_query(msg, to_stock(query), results, None if form is None else to_stock(form))


def stock_message(message: Message) -> Any:
    return as_performative(message.to_term())

"""Pythonian's way of serving: functions by name, and values that fill a pattern's variables in order."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterator, Sequence
from threading import RLock
from typing import Any

from pythonian_agents.kqml.message import RequestError
from pythonian_agents.kqml.query import Bindings, canonical, substitute, unify, unwrap, variables
from pythonian_agents.kqml.stock import from_python, to_stock
from pythonian_agents.kqml.subscriptions import Canceller, Feed
from pythonian_agents.kqml.terms import Symbol, Term, brief, head, is_variable

Handler = Callable[..., Any]


def add_handler(handlers: dict[str, Handler], handler: Handler, name: str | None) -> None:
    if not callable(handler):
        raise ValueError("func must be a callable function")
    name = getattr(handler, "__name__", None) if name is None else name
    if not isinstance(name, str):
        raise ValueError("name must be a string")
    handlers[str(name)] = handler


def call_ask(handlers: dict[str, Handler], query: Term) -> object:
    """Call the predicate's handler with the arguments that are not variables."""
    name, arguments = _split(query, handlers, "predicate")
    return _call(handlers[name], name, [argument for argument in arguments if not is_variable(argument)])


def act(handlers: dict[str, Handler], actions: Sequence[Term]) -> Term:
    result = None
    for action in actions:
        name, arguments = _split(action, handlers, "action")
        result = _call(handlers[name], name, arguments)
        if isinstance(result, Iterator):
            result = list(result)
    return from_python(result)


def rows(result: Any) -> Iterator[object]:
    """A generator's items are an answer each, and any other result is one."""
    return result if isinstance(result, Iterator) else iter((result,))


def is_no_answer(row: object, query: Term) -> bool:
    is_empty = row is None or (type(row) in (list, tuple) and not row)
    return is_empty or (row is False and not _slots(query))


def _slots(query: Any) -> list[Symbol]:
    return [argument for argument in query[1:] if is_variable(argument)]


def answers_from(query: Term, result: object) -> Iterator[Bindings]:
    slots = _slots(query)
    for row in rows(result):
        if is_no_answer(row, query):
            continue
        bindings: Bindings = {}
        for slot, value in zip(slots, _values(row, len(slots)), strict=False):
            if bindings.setdefault(slot, value) is not value and bindings[slot] != value:
                break
        else:
            yield bindings


def _values(row: object, wanted: int) -> list[Term]:
    # To listify, a tuple of two is a dotted pair, so a tuple is a row only where it can't be one value.
    if isinstance(row, list) or (isinstance(row, tuple) and (wanted > 1 or len(row) == 1)):
        values = [from_python(each) for each in row]
    else:
        values = [from_python(row)]
    if len(values) < wanted:
        raise RequestError(f"the query has {wanted} variables, but values were given for {len(values)}")
    if 0 < wanted < len(values):
        values[wanted - 1 :] = [tuple(values[wanted - 1 :])]
    return values


def _split(form: Term, handlers: dict[str, Handler], kind: str) -> tuple[str, tuple[Term, ...]]:
    if not isinstance(form, tuple) or not form or not isinstance(form[0], Symbol):
        raise RequestError(f"expected a list that starts with a {kind}, not {brief(form)}")
    name = str(form[0])
    if name not in handlers:
        name = next((known for known in list(handlers) if known.lower() == head(form)), "")
        if not name:
            raise RequestError(f"no {kind} named {brief(form[0])} is known")
    return name, form[1:]


def _call(handler: Handler, name: str, arguments: Sequence[Term]) -> object:
    try:
        return handler(*map(to_stock, arguments))
    except TypeError:
        try:
            inspect.signature(handler).bind(*arguments)
        except TypeError as mismatch:
            raise RequestError(f"{name} can't take {len(arguments)} bound arguments: {mismatch}") from None
        raise


class Topics:
    """The patterns of `add_subscription`, each with its latest fact."""

    def __init__(self) -> None:
        self.respond: Callable[[Feed, Sequence[object]], None] | None = None
        """Tells a subscriber of the values for its variables, in the layer's place."""
        self._facts: dict[Term, Term | None] = {}
        self._values: dict[Term, Sequence[object]] = {}
        self._feeds: dict[Feed, list[Term]] = {}
        self._lock = RLock()

    def add(self, pattern: Term) -> None:
        if not head(pattern):
            raise ValueError(f"a pattern is a list that starts with a predicate, not {brief(pattern)}")
        with self._lock:
            self._facts.setdefault(canonical(pattern), None)

    def update(self, pattern: Term, values: Sequence[object]) -> None:
        topic = canonical(pattern)
        if topic not in self._facts:
            raise KeyError(f"{brief(pattern)} was not given to add_subscription")
        names = variables(topic)
        try:
            fact = substitute(topic, dict(zip(names, _values(list(values), len(names)), strict=False)))
        except RequestError as error:
            raise ValueError(str(error)) from None
        with self._lock:
            if fact != self._facts[topic] or not names:
                self._facts[topic], self._values[topic] = fact, values
                for feed, topics in self._feeds.items():
                    if topic in topics:
                        self._push(feed, topic)

    def watch(self, query: Term, feed: Feed) -> Canceller:
        with self._lock:
            topics = [topic for topic in self._facts if _overlap(topic, unwrap(query))]
            if not topics:
                raise RequestError(f"{brief(query)} is not subscribable")
            for topic in topics:
                self._push(feed, topic)
            self._feeds[feed] = topics

        def cancel() -> None:
            with self._lock:
                del self._feeds[feed]

        return cancel

    def _push(self, feed: Feed, topic: Term) -> None:
        query, fact = unwrap(feed.query), self._facts[topic]
        if fact is None or (bindings := unify(query, fact, {})) is None:
            return
        if self.respond is None:
            feed.push(bindings)
        elif canonical(query) == topic:
            self.respond(feed, self._values[topic])
        else:
            self.respond(feed, [to_stock(bindings[slot]) for slot in _slots(query)])


def _overlap(one: Term, other: Term) -> bool:
    if isinstance(one, tuple) and isinstance(other, tuple):
        return len(one) == len(other) and all(map(_overlap, one, other))
    return is_variable(one) or is_variable(other) or one == other

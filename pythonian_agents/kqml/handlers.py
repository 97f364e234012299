"""Pythonian's way of serving: functions by name, and values that fill a pattern's variables in order."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterator, Sequence
from threading import Lock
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


def ask(handlers: dict[str, Handler], query: Term) -> Iterator[Bindings]:
    """Call the predicate's handler with the arguments that are not variables."""
    name, arguments = _split(unwrap(query), handlers, "predicate")
    bound: list[Term] = []
    slots: list[Any] = []
    for argument in arguments:
        (slots if is_variable(argument) else bound).append(argument)
    return answers_from(slots, _call(handlers[name], name, bound))


def act(handlers: dict[str, Handler], actions: Sequence[Term]) -> Term:
    result = None
    for action in actions:
        name, arguments = _split(action, handlers, "action")
        result = _call(handlers[name], name, arguments)
        if isinstance(result, Iterator):
            result = list(result)
    return from_python(result)


def answers_from(slots: Sequence[Symbol], result: Any) -> Iterator[Bindings]:
    """A generator's items are an answer each, and any other result is one; None and [] are none."""
    for row in result if hasattr(result, "__next__") else (result,):
        if row is None or (type(row) in (list, tuple) and not row) or (row is False and not slots):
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
        self._facts: dict[Term, Term | None] = {}
        self._feeds: dict[Feed, list[Term]] = {}
        self._lock = Lock()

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
                self._facts[topic] = fact
                for feed, topics in self._feeds.items():
                    if topic in topics:
                        _push(feed, fact)

    def watch(self, query: Term, feed: Feed) -> Canceller:
        with self._lock:
            topics = [topic for topic in self._facts if _overlap(topic, unwrap(query))]
            if not topics:
                raise RequestError(f"{brief(query)} is not subscribable")
            self._feeds[feed] = topics
            for topic in topics:
                if (fact := self._facts[topic]) is not None:
                    _push(feed, fact)

        def cancel() -> None:
            with self._lock:
                del self._feeds[feed]

        return cancel


def _overlap(one: Term, other: Term) -> bool:
    if isinstance(one, tuple) and isinstance(other, tuple):
        return len(one) == len(other) and all(map(_overlap, one, other))
    return is_variable(one) or is_variable(other) or one == other


def _push(feed: Feed, fact: Term) -> None:
    if (bindings := unify(unwrap(feed.query), fact, {})) is not None:
        feed.push(bindings)

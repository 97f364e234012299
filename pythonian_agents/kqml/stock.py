"""The one import of companionsKQML and pykqml, and the way between their objects and terms."""

from __future__ import annotations

import logging
from contextlib import suppress
from typing import Any

from pythonian_agents.kqml.terms import (
    Dotted,
    KQMLSyntaxError,
    Symbol,
    Term,
    is_plain,
    read,
    write,
)

# pykqml calls logging.basicConfig as it loads, which does nothing while the root logger has a handler.
_placeholder = logging.NullHandler()
logging.root.addHandler(_placeholder)
try:
    from companionsKQML import Pythonian, convert_to_boolean, convert_to_int, listify
    from kqml import KQMLList, KQMLPerformative, KQMLQuotation, KQMLString, KQMLToken
finally:
    logging.root.removeHandler(_placeholder)

__all__ = ["Pythonian", "convert_to_boolean", "convert_to_int", "listify", "performative"]


def performative(text: str) -> Any:
    """As companionsKQML's, but read as Lisp would read it."""
    return as_performative(read(text))


def as_performative(term: Term) -> Any:
    return KQMLPerformative(to_stock(term))


def to_stock(term: Term) -> Any:
    """The pykqml object that a handler written for Pythonian expects."""
    if isinstance(term, tuple):
        return KQMLList([to_stock(item) for item in term])
    if isinstance(term, Dotted):
        return KQMLList([to_stock(term.car), KQMLToken("."), to_stock(term.cdr)])
    if type(term) is str:
        return KQMLString(term)
    token = KQMLToken(str(term) if isinstance(term, Symbol) else write(term))
    if isinstance(term, Symbol) and not is_plain(term):
        # So that |12| goes back out as it came, and not as a number.
        token.symbol = term
    return token


def from_python(value: object) -> Term:
    """What a handler's value stands for. As `listify` has it, except that text is never parsed."""
    if isinstance(value, str) and type(value) is not Symbol:
        return _from_text(value)
    if isinstance(value, Symbol | Dotted | int | float):
        return value
    if value is None:
        return ()
    if isinstance(value, tuple):
        return _from_tuple(value)
    if isinstance(value, dict):
        return tuple([Dotted(from_python(key), from_python(item)) for key, item in value.items()])
    if isinstance(value, list | set | frozenset):
        return tuple([from_python(item) for item in value])
    return _from_stock(value)


def _from_text(text: str) -> Term:
    return Symbol(text) if is_plain(text) and not text.startswith("?") else str(text)


def _from_tuple(items: tuple[Any, ...]) -> Term:
    if items and isinstance(items[0], Symbol):
        return items
    terms = tuple([from_python(item) for item in items])
    return Dotted(*terms) if len(terms) == 2 else terms


def expression(value: object) -> Term:
    """A pattern, fact or action, for which a string is one expression to parse."""
    return read(value) if type(value) is str else from_python(value)


def _from_stock(value: Any) -> Term:
    if isinstance(value, KQMLString):
        return str(value.data)
    if isinstance(value, KQMLPerformative):
        return _from_stock(value.data)
    if isinstance(value, KQMLQuotation):
        return (Symbol("quote"), from_python(value.get_object()))
    if isinstance(value, KQMLList):
        items = tuple([from_python(item) for item in value.data])
        is_pair = len(items) == 3 and items[1] == Symbol(".") and not hasattr(value.data[1], "symbol")
        return Dotted(items[0], items[2]) if is_pair else items
    return _from_token(value)


def _from_token(value: Any) -> Term:
    """A token, or something that prints as one, such as a numpy number."""
    if isinstance(value, KQMLToken) and hasattr(value, "symbol"):
        return Symbol(value.symbol)
    text = str(value)
    with suppress(KQMLSyntaxError):
        if isinstance(atom := read(text), Symbol | int | float):
            return atom
    return Symbol(text) if isinstance(value, KQMLToken) else text

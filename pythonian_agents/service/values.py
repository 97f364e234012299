"""Each type of argument, between its form on the wire and its form in memory."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from memory.index import Triplet
from pythonian_agents.kqml.message import RequestError
from pythonian_agents.kqml.terms import Symbol, Term, brief
from pythonian_agents.service.symbolic_memory import SymbolicMemory, require_fact
from pythonian_agents.service.vocabulary import KINDS, STATES, Type

_CONSTANTS = {constant.lower(): constant for constant in (*KINDS.values(), *STATES.values())}


def encoder(symbolic: SymbolicMemory, type_: Type) -> Callable[[Any], Term | None]:
    """The function that puts a value on the wire. It gives None for a name that no belief ever held."""
    if type_ == "thing":
        return symbolic.things.symbols.get
    if type_ == "value":
        return lambda value: symbolic.things.symbols.get(value) if isinstance(value, str) else value
    if type_ == "relation":
        return symbolic.relations.symbols.get
    if type_ == "fact":
        return symbolic.term
    return Symbol if type_ == "constant" else lambda value: value


def decode(symbolic: SymbolicMemory, type_: Type, term: Term) -> Any:
    """The value that a ground term stands for; None if it names nothing known."""
    if type_ == "value" and isinstance(term, int | float):
        return term
    if type_ in ("thing", "value"):
        return symbolic.things.name(term)
    if type_ == "relation":
        return symbolic.relations.name(term)
    if type_ == "fact":
        return _known_fact(symbolic, term)
    if type_ == "constant":
        return _CONSTANTS.get(text_of(term).lower())
    if type_ == "text":
        return text_of(term)
    if type_ == "term":
        return term
    return integer_of(term) if type_ == "integer" else number_of(term)


def text_of(term: Term) -> str:
    if not isinstance(term, str):
        raise RequestError(f"{brief(term)} is no text: give a string")
    return str.__str__(term)


def integer_of(term: Term) -> int:
    if not isinstance(term, int) or term < 0:
        raise RequestError(f"{brief(term)} is no count: give a whole number, 0 or more")
    return term


def number_of(term: Term) -> float:
    if not isinstance(term, int | float):
        raise RequestError(f"{brief(term)} is no number")
    return term


def _known_fact(symbolic: SymbolicMemory, term: Term) -> Triplet | None:
    parts = require_fact(term)
    relation = symbolic.relations.name(parts[0])
    subject, object_ = symbolic.things.name(parts[1]), decode(symbolic, "value", parts[2])
    return (
        None
        if relation is None or subject is None or object_ is None
        else Triplet(subject, relation, object_)
    )

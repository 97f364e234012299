"""Each type of argument, between its form on the wire and its form in memory."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from memory.index import Triplet
from pythonian_agents.kqml.message import RequestError
from pythonian_agents.kqml.terms import Symbol, Term, brief, head, is_variable
from pythonian_agents.service.symbolic_memory import SymbolicMemory, require_fact
from pythonian_agents.service.symbols import SymbolTable
from pythonian_agents.service.vocabulary import CONSTANTS, ENTRIES, THE_LIST, Argument, Type

_CONSTANTS = {constant.lower(): constant for constant in CONSTANTS}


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
        return symbolic.known_thing(term)
    if type_ == "relation":
        return symbolic.relations.name(term)
    if type_ == "fact":
        return _known_fact(symbolic, term)
    if type_ == "constant":
        return _CONSTANTS.get(text_of(term).lower())
    if type_ == "text":
        return text_of(term)
    if type_ in ("term", "mention"):
        return term
    return integer_of(term) if type_ == "integer" else number_of(term)


def mention(symbolic: SymbolicMemory, argument: Argument, term: Term) -> Term:
    """A pattern with each of its names as the symbol that an answer would have."""

    def name(part: Term, table: SymbolTable = symbolic.things) -> Term:
        return part if is_variable(part) or isinstance(part, int | float) else table.mentioned(part)

    if argument.name == "?verb":
        # "Take" is no shorter name for a take-out menu.
        return symbolic.things.symbol_for(symbolic.things.words(term, in_full=True).lower())
    if not isinstance(term, tuple):
        raise RequestError(f"{brief(term)} is no {'fact' if argument.name == '?fact' else 'list'}")
    if argument.name == "?things":
        return (THE_LIST, *map(name, term[1:])) if head(term) == "thelist" else term
    if head(term) in ("not", "gamegoal", "gameclue") and term[1:]:
        wrapper = ENTRIES[head(term)].name if head(term) in ENTRIES else "not"
        inner = term[1] if is_variable(term[1]) else mention(symbolic, argument, term[1])
        return Symbol(wrapper), inner, *term[2:]
    if head(term) == "gameobjective":
        return Symbol("gameObjective"), *term[1:]
    relation, subject, object_ = require_fact(term)
    return name(relation, symbolic.relations), name(subject), name(object_)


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
    subject, object_ = symbolic.known_thing(parts[1]), decode(symbolic, "value", parts[2])
    return (
        None
        if relation is None or subject is None or object_ is None
        else symbolic.under_kept_names(Triplet(subject, relation, object_))
    )

"""Queries as patterns: their variables, their wrappers, matching and filling in."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import repeat
from typing import TypeAlias

from pythonian_agents.kqml.terms import Dotted, Symbol, Term, head, is_variable

Bindings: TypeAlias = "dict[Symbol, Term]"

_ADVICE = (
    "wmOnly kbOnly lookupOnly localOnly contextEnvAllowed allFactsAllowed inferenceAllowed "
    "useTransitiveInference nonTransitiveInference cacheComplete quote"
)
_WRAPPER_LENGTHS = dict.fromkeys(_ADVICE.lower().split(), 2) | {"ist-information": 3, "withtimeout": 3}


def unwrap(query: Term) -> Term:
    """Look through the microtheories and the advice that a reasoner wraps a query in."""
    while type(query) is tuple and _WRAPPER_LENGTHS.get(head(query)) == len(query):
        query = query[-1]
    return query


def microtheories(query: Term) -> Iterator[tuple[Term, Term]]:
    """Each microtheory among a query's wrappers, outermost first, with the query that it holds."""
    while type(query) is tuple and _WRAPPER_LENGTHS.get(head(query)) == len(query):
        if head(query) == "ist-information":
            yield query[1], query[2]
        query = query[-1]


def in_context(query: Term, context: Term | None) -> Term:
    """A message's `:context` means the same as an ist-Information around its query."""
    return (Symbol("ist-Information"), context, query) if context and not variables(context) else query


def substitute(term: Term, bindings: Bindings) -> Term:
    if type(term) is tuple:
        return tuple(
            [
                bindings.get(item, item) if type(item) is Symbol else substitute(item, bindings)
                for item in term
            ]
        )
    if type(term) is Symbol:
        return bindings.get(term, term)
    if type(term) is Dotted:
        return Dotted(substitute(term.car, bindings), substitute(term.cdr, bindings))
    return term


def variables(term: Term) -> list[Symbol]:
    """Each variable once, in order of first appearance."""
    found: dict[Symbol, None] = {}
    unseen = [term]
    while unseen:
        term = unseen.pop()
        if type(term) is Symbol:
            if term.startswith("?"):
                found[term] = None
        elif type(term) is tuple:
            unseen += term[::-1]
        elif type(term) is Dotted:
            unseen += term.cdr, term.car
    return list(found)


def canonical(query: Term) -> Term:
    """A form that two queries share if they differ only in the names of their variables."""
    return substitute(query, {name: Symbol(f"?{at}") for at, name in enumerate(variables(query))})


def unify(pattern: Term, ground: Term, bindings: Bindings) -> Bindings | None:
    """A copy of `bindings`, extended so that `pattern` is `ground`; None if it can't be."""
    extended = dict(bindings)
    return extended if _match(pattern, ground, extended) else None


def _match(pattern: Term, ground: Term, bindings: Bindings) -> bool:
    if type(pattern) is Symbol and is_variable(pattern):
        pattern = bindings.setdefault(pattern, ground)
    elif type(pattern) is tuple:
        return type(ground) is tuple and _match_each(pattern, ground, bindings)
    elif type(pattern) is Dotted and type(ground) is Dotted:
        return _match(pattern.car, ground.car, bindings) and _match(pattern.cdr, ground.cdr, bindings)
    return pattern is ground or pattern == ground


def _match_each(patterns: tuple[Term, ...], grounds: tuple[Term, ...], bindings: Bindings) -> bool:
    return len(patterns) == len(grounds) and all(map(_match, patterns, grounds, repeat(bindings)))

"""The parts of a parsed query: each finds its answers, and tells which of them a change can touch."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from contextlib import suppress
from types import MappingProxyType
from typing import Any

from memory.core import Change
from memory.graph import Facts
from pythonian_agents.kqml.message import RequestError
from pythonian_agents.kqml.query import Bindings, substitute, unify, variables
from pythonian_agents.kqml.terms import Symbol, Term, is_variable
from pythonian_agents.service.budgets import Budget
from pythonian_agents.service.predicates import Predicate
from pythonian_agents.service.symbolic_memory import Moment, Row, Rows, SymbolicMemory
from pythonian_agents.service.values import decode, encoder, mention, number_of
from pythonian_agents.service.vocabulary import Argument
from pythonian_agents.world.marks import SAME_AS
from pythonian_agents.world.names import kept_name

_Free = list[tuple[int, Symbol, Callable[[Any], "Term | None"]]]
"""Each unbound variable, with its place in a row and the function that puts that value on the wire."""


class Node(ABC):
    binds: frozenset[Symbol] = frozenset()
    """The variables that every answer has bound."""
    may_bind: frozenset[Symbol] = frozenset()
    """Those, and the ones that only some branches of an `or` bind."""
    tests: frozenset[Symbol] = frozenset()
    """The variables of a `not`: each means "any" unless a conjunct binds it, and then that must go first."""
    requires: Mapping[Symbol, str] = MappingProxyType({})
    """The variables that must be bound beforehand, each with the error for when it isn't."""
    goes_last = False
    """It can test a value that other conjuncts bind, but would itself bind only a more general one."""

    def is_narrowed(self, bound: Set[Symbol]) -> bool:
        """Whether it has few answers once these are bound."""
        return not self.binds or not self.binds.isdisjoint(bound)

    @abstractmethod
    def solve(self, moment: Moment, bindings: Bindings) -> Iterator[Bindings]: ...

    @abstractmethod
    def touched(self, change: Change, budget: Budget) -> Iterable[Bindings]:
        """Partial answers that cover every answer which the change added or removed."""


class Atom(Node):
    """One predicate of the vocabulary, with its arguments."""

    def __init__(
        self,
        symbolic: SymbolicMemory,
        name: str,
        predicate: Predicate,
        arguments: Sequence[Argument],
        terms: Sequence[Term],
    ) -> None:
        self._symbolic, self._predicate = symbolic, predicate
        self._arguments, self._terms = arguments, terms
        self._variables: list[tuple[int, Symbol]] = []
        self._shapes: list[int] = []
        self._constants: dict[int, Any] = {}
        for at, (argument, term) in enumerate(zip(arguments, terms, strict=True)):
            if isinstance(term, Symbol) and is_variable(term):
                self._variables.append((at, term))
            elif argument.type in ("term", "mention"):
                self._shapes.append(at)
            else:
                self._constants[at] = decode(symbolic, argument.type, term)
        self._patterns()
        self.binds = self.may_bind = frozenset(variables(tuple(terms)))
        self.requires = {
            variable: f"{name} needs its {arguments[at].name}, and {variable} is unbound"
            for at, variable in self._variables
            if arguments[at].must_be_bound
        }

    def unknown_names(self) -> list[tuple[Argument, Term]]:
        return [
            (self._arguments[at], self._terms[at]) for at, value in self._constants.items() if value is None
        ]

    def is_narrowed(self, bound: Set[Symbol]) -> bool:
        # A relation alone leaves much of the graph to go through.
        narrowing = any(self._arguments[at].type != "relation" for at in self._constants)
        return narrowing or len(self._terms) == 1 or super().is_narrowed(bound)

    def solve(self, moment: Moment, bindings: Bindings) -> Iterator[Bindings]:
        moment.budget.check()
        given = self._given(bindings)
        if given is None:
            return iter(())
        given |= self._merged(moment.beliefs)
        rows = self._predicate.solve(moment, *map(given.get, range(len(self._terms))))
        return self._answers(rows, len(self._terms), given, bindings, moment.budget)

    def touched(self, change: Change, budget: Budget) -> Iterator[Bindings]:
        given = self._given({})
        if given is None:
            return
        if self._merged(self._symbolic.memory.beliefs):
            yield {}
            return
        by_width: dict[int, list[Row]] = {}
        for row in self._predicate.touched(change):
            by_width.setdefault(len(row), []).append(row)
        for width, rows in by_width.items():
            yield from self._answers(rows, width, {at: given[at] for at in given if at < width}, {}, budget)

    def _given(self, bindings: Bindings) -> dict[int, Any] | None:
        """The values that the arguments are held to; None if one of them can match nothing."""
        for at, value in self._constants.items():
            # A subscription may name a thing before it is seen, and stays with it once it is.
            if value is None:
                self._constants[at] = decode(self._symbolic, self._arguments[at].type, self._terms[at])
        given = dict(self._constants)
        for at, variable in self._variables:
            if variable in bindings:
                given[at] = self._joined(self._arguments[at], bindings[variable])
        return None if None in given.values() else given

    def _merged(self, beliefs: Facts) -> dict[int, str]:
        """The things that its constants stand for, where two have turned out to be one."""
        if not self._symbolic.has_merges or SAME_AS in self._constants.values():
            return {}
        return {
            at: kept
            for at, name in self._constants.items()
            if self._arguments[at].type in ("thing", "value") and isinstance(name, str)
            if (kept := kept_name(beliefs, name)) != name
        }

    def _joined(self, argument: Argument, term: Term) -> Any:
        # Only an exact match joins, or the answers would depend on the order of the conjuncts.
        with suppress(RequestError):
            value = decode(self._symbolic, argument.type, term)
            if value is not None and encoder(self._symbolic, argument.type)(value) == term:
                return value
        return None

    def _answers(
        self, rows: Rows, width: int, given: dict[int, Any], bindings: Bindings, budget: Budget
    ) -> Iterator[Bindings]:
        """The bindings, extended by each row that fits. The rows hold the first `width` arguments."""
        free, patterns = self._free(width, given), [each for each in self._patterns() if each[0] < width]
        for row in rows:
            budget.check()
            answer = _extended(bindings, row, given, free)
            for at, pattern in patterns:
                answer = None if answer is None else unify(pattern, row[at], answer)
            if answer is not None:
                yield answer

    def _patterns(self) -> list[tuple[int, Term]]:
        """Raises RequestError if one is malformed. Their names may come to be known, so none is kept."""
        return [
            (at, term if argument.type == "term" else mention(self._symbolic, argument, term))
            for at in self._shapes
            for argument, term in [(self._arguments[at], self._terms[at])]
        ]

    def _free(self, width: int, given: dict[int, Any]) -> _Free:
        return [
            (at, variable, encoder(self._symbolic, self._arguments[at].type))
            for at, variable in self._variables
            if at < width and at not in given
        ]


def _extended(bindings: Bindings, row: Row, given: dict[int, Any], free: _Free) -> Bindings | None:
    for at, value in given.items():
        if row[at] != value:
            return None
    answer = bindings.copy()
    for at, variable, encode in free:
        term = encode(row[at])
        if term is None or (answer.setdefault(variable, term) is not term and answer[variable] != term):
            return None
    return answer


class Comparison(Node):
    """A test of two terms, whose variables other parts of the query bind."""

    def __init__(self, name: str, terms: Sequence[Term]) -> None:
        self._terms = terms
        self.requires = {
            variable: f"{name} binds nothing, and {variable} is unbound"
            for variable in variables(tuple(terms))
        }

    @abstractmethod
    def holds(self, bindings: Bindings) -> bool: ...

    def solve(self, moment: Moment, bindings: Bindings) -> Iterator[Bindings]:
        return iter([bindings] if self.holds(bindings) else [])

    def touched(self, change: Change, budget: Budget) -> Iterable[Bindings]:
        return ()


class Ordered(Comparison):
    """`lessThan` or `greaterThan`. A variable that is bound to anything but a number fails it."""

    def __init__(self, name: str, terms: Sequence[Term], compare: Callable[[float, float], bool]) -> None:
        super().__init__(name, [term if is_variable(term) else number_of(term) for term in terms])
        self._compare = compare

    def holds(self, bindings: Bindings) -> bool:
        a, b = (substitute(term, bindings) for term in self._terms)
        return isinstance(a, int | float) and isinstance(b, int | float) and self._compare(a, b)


class Different(Comparison):
    """Beside a symbol, a constant is read as a name, so "red apple" is no different from Game-RedApple."""

    def __init__(self, symbolic: SymbolicMemory, terms: Sequence[Term]) -> None:
        super().__init__("different", terms)
        self._symbolic = symbolic
        self._symbols: dict[Term, Symbol] = {}

    def holds(self, bindings: Bindings) -> bool:
        values = [substitute(term, bindings) for term in self._terms]
        if any(isinstance(value, Symbol) for value in values):
            values = [self._named(*pair) for pair in zip(self._terms, values, strict=True)]
        return values[0] != values[1]

    def _named(self, term: Term, value: Term) -> Term:
        if isinstance(term, str) and not is_variable(term):
            # As in an atom, a subscription stays with the thing that its words first meant.
            if term not in self._symbols and (symbol := self._symbolic.symbol(term)):
                self._symbols[term] = symbol
            value = self._symbols.get(term, term)
        return Symbol(value.lower()) if isinstance(value, Symbol) else value

"""The parts of a compiled query: each finds its answers, and tells which of them a change can touch."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence, Set
from contextlib import suppress
from itertools import islice
from time import thread_time
from typing import Any

from memory.core import Change
from pythonian_agents.kqml.message import RequestError
from pythonian_agents.kqml.query import Bindings, substitute, unify, variables
from pythonian_agents.kqml.terms import Symbol, Term, is_variable
from pythonian_agents.service.predicates import Predicate, Rows
from pythonian_agents.service.symbolic_memory import Moment, SymbolicMemory
from pythonian_agents.service.values import decode, encoder, integer_of
from pythonian_agents.service.vocabulary import Argument

MAX_JOIN_SECONDS = 2.0
"""Processor time that one conjunction may take."""


class Budget:
    def __init__(self) -> None:
        self._deadline: float | None = None

    def check(self) -> None:
        if self._deadline is None:
            self._deadline = thread_time() + MAX_JOIN_SECONDS
        elif thread_time() > self._deadline:
            raise RequestError(f"the join takes more than {MAX_JOIN_SECONDS:g} seconds; bind more arguments")

    def renew(self) -> None:
        self._deadline = None


class Node(ABC):
    binds: frozenset[Symbol]
    """The variables that each answer has bound."""
    counts = False
    """A numAnswers is part of it."""

    @abstractmethod
    def lacks(self, bound: Set[Symbol]) -> str | None:
        """What keeps the node from being solved with only these variables bound."""

    def is_narrowed(self, bound: Set[Symbol]) -> bool:
        return not self.binds.isdisjoint(bound)

    @abstractmethod
    def solve(self, moment: Moment, bindings: Bindings, budget: Budget) -> Iterator[Bindings]: ...

    @abstractmethod
    def touched(self, change: Change) -> Iterable[Bindings]:
        """Partial answers that cover every answer which the change added or removed."""


class Atom(Node):
    def __init__(
        self,
        symbolic: SymbolicMemory,
        name: str,
        predicate: Predicate,
        arguments: Sequence[Argument],
        terms: Sequence[Term],
    ) -> None:
        self._symbolic, self._name, self._predicate = symbolic, name, predicate
        self._arguments, self._terms = arguments, terms
        self._variables: list[tuple[int, Symbol]] = []
        self._shapes: list[int] = []
        self._constants: dict[int, Any] = {}
        for at, (argument, term) in enumerate(zip(arguments, terms, strict=True)):
            if isinstance(term, Symbol) and is_variable(term):
                self._variables.append((at, term))
            elif argument.type == "term":
                self._shapes.append(at)
            else:
                self._constants[at] = decode(symbolic, argument.type, term)
        self.binds = frozenset(variables(tuple(terms)))

    def lacks(self, bound: Set[Symbol]) -> str | None:
        for at, variable in self._variables:
            if self._arguments[at].must_be_bound and variable not in bound:
                return f"{self._name} needs its {self._arguments[at].name}, and {variable} is unbound"
        return None

    def is_narrowed(self, bound: Set[Symbol]) -> bool:
        # A relation alone leaves much of the graph to go through.
        narrowing = any(self._arguments[at].type != "relation" for at in self._constants)
        return narrowing or len(self._terms) == 1 or super().is_narrowed(bound)

    def solve(self, moment: Moment, bindings: Bindings, budget: Budget) -> Iterator[Bindings]:
        given = self._given(bindings)
        if given is None:
            return iter(())
        rows = self._predicate.solve(moment, *map(given.get, range(len(self._terms))))
        if self._predicate.waits_for_embedder:
            budget.renew()
        return self._bind(rows, given, bindings, len(self._terms))

    def touched(self, change: Change) -> Iterator[Bindings]:
        given = self._given({})
        if given is None:
            return
        by_width: dict[int, list[Any]] = {}
        for row in self._predicate.touched(change):
            by_width.setdefault(len(row), []).append(row)
        for width, rows in by_width.items():
            yield from self._bind(rows, given, {}, width)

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

    def _joined(self, argument: Argument, term: Term) -> Any:
        # Only an exact match joins, or the answers would depend on the order of the conjuncts.
        with suppress(RequestError):
            value = decode(self._symbolic, argument.type, term)
            if value is not None and encoder(self._symbolic, argument.type)(value) == term:
                return value
        return None

    def _bind(self, rows: Rows, given: dict[int, Any], bindings: Bindings, width: int) -> Iterator[Bindings]:
        fixed = [(at, value) for at, value in given.items() if at < width]
        free = [
            (at, variable, encoder(self._symbolic, self._arguments[at].type))
            for at, variable in self._variables
            if at < width and at not in given
        ]
        shapes = [at for at in self._shapes if at < width]
        for row in rows:
            if fixed and any(row[at] != value for at, value in fixed):
                continue
            answer: Any = bindings.copy()
            for at, variable, encode in free:
                term = encode(row[at])
                if term is None or (
                    answer.setdefault(variable, term) is not term and answer[variable] != term
                ):
                    break
            else:
                for at in shapes:
                    answer = None if answer is None else unify(self._terms[at], row[at], answer)
                if answer is not None:
                    yield answer


class And(Node):
    def __init__(self, nodes: Sequence[Node]) -> None:
        self._nodes = nodes
        self.binds = frozenset().union(*(node.binds for node in nodes))
        self.counts = any(node.counts for node in nodes)

    def lacks(self, bound: Set[Symbol]) -> str | None:
        return self._order(bound)[1]

    def is_narrowed(self, bound: Set[Symbol]) -> bool:
        return any(node.is_narrowed(bound) for node in self._nodes)

    def solve(self, moment: Moment, bindings: Bindings, budget: Budget) -> Iterator[Bindings]:
        def join(answers: Iterator[Bindings], node: Node) -> Iterator[Bindings]:
            for answer in answers:
                budget.check()
                yield from node.solve(moment, answer, budget)

        answers = iter([bindings])
        for node in self._order(bindings.keys())[0]:
            answers = join(answers, node)
        return answers

    def touched(self, change: Change) -> Iterable[Bindings]:
        found = [partial for node in self._nodes for partial in node.touched(change)]
        # What a count lets through depends on what is bound before it, so it is only ever solved whole.
        return [{}] if found and self.counts else found

    def _order(self, bound: Set[Symbol]) -> tuple[list[Node], str | None]:
        """The conjuncts with the narrowed ones first, or as written if any is counted; and what they lack."""
        ordered, left, known = [], list(self._nodes), set(bound)
        while left:
            ready = [node for node in left if node.lacks(known) is None]
            if not ready:
                return [], left[0].lacks(known)
            node = ready[0] if self.counts else next((g for g in ready if g.is_narrowed(known)), ready[0])
            ordered.append(node)
            left.remove(node)
            known |= node.binds
        return ordered, None


class Counted(Node):
    counts = True

    def __init__(self, count: int, node: Node) -> None:
        self._count, self._node, self.binds = count, node, node.binds

    def lacks(self, bound: Set[Symbol]) -> str | None:
        return self._node.lacks(bound)

    def solve(self, moment: Moment, bindings: Bindings, budget: Budget) -> Iterator[Bindings]:
        return islice(self._node.solve(moment, bindings, budget), self._count)

    def touched(self, change: Change) -> Iterable[Bindings]:
        return [{}]


class AsOf(Node):
    def __init__(self, step: Term, node: Node) -> None:
        self._step = step if is_variable(step) else integer_of(step)
        self._node, self.binds = node, node.binds | frozenset(variables(step))
        self.counts = node.counts

    def lacks(self, bound: Set[Symbol]) -> str | None:
        if is_variable(self._step) and self._step not in bound:
            return f"gameAsOf needs its STEP, and {self._step} is unbound"
        return self._node.lacks(bound)

    def solve(self, moment: Moment, bindings: Bindings, budget: Budget) -> Iterator[Bindings]:
        step = substitute(self._step, bindings)
        if not isinstance(step, int) or not 0 <= step <= moment.step:
            return iter(())
        return self._node.solve(Moment(moment.symbolic, step), bindings, budget)

    def touched(self, change: Change) -> Iterable[Bindings]:
        settled = isinstance(self._step, int) and self._step < change.step
        return [] if settled else [{}]

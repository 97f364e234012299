"""The query evaluator, behind every ask and every subscription."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice

from memory.core import Change
from pythonian_agents.kqml.message import RequestError
from pythonian_agents.kqml.query import Bindings, unwrap, variables
from pythonian_agents.kqml.terms import Symbol, Term, brief, is_variable
from pythonian_agents.service.predicates import PREDICATES, WHOLE_FACT
from pythonian_agents.service.query_nodes import And, AsOf, Atom, Budget, Counted, Node
from pythonian_agents.service.symbolic_memory import Moment, SymbolicMemory, fact_parts, require_fact
from pythonian_agents.service.values import integer_of
from pythonian_agents.service.vocabulary import ENTRIES, Argument, Entry

MAX_PARTS = 100
"""Conjuncts and other parts in one query."""
MAX_VALUES = 1_000_000
"""Answers times variables, which is what takes the memory."""

_TRIPLET = ENTRIES["gametriplet"]
_WHOLE_FACT_ARGUMENTS = (Argument("?fact", "fact"), *_TRIPLET.arguments)


class Query:
    """A query compiled against one run. Hold that run's lock, once, around every call."""

    def __init__(self, symbolic: SymbolicMemory, term: Term) -> None:
        self._symbolic = symbolic
        self._parts = self._hidden = 0
        self.waits_for_embedder = False
        self._node = self._compile(term)
        if missing := self._node.lacks(frozenset()):
            raise RequestError(missing)
        self.variables = [variable for variable in variables(term) if variable in self._node.binds]

    def answers(self, limit: int | None = None, given: Bindings | None = None) -> list[Bindings]:
        most = MAX_VALUES // (len(self._node.binds) or 1)
        solutions = self._node.solve(Moment(self._symbolic), given or {}, Budget())
        found = list(islice(solutions, most + 1 if limit is None else min(limit, most + 1)))
        if len(found) > most:
            raise RequestError(f"the answers hold more than {MAX_VALUES:,} values; bind more arguments")
        return [self._visible(answer) for answer in found] if self._hidden else found

    def touched(self, change: Change) -> list[Bindings]:
        """Partial answers that cover every answer which the change added or removed."""
        partials = [self._visible(partial) for partial in self._node.touched(change)]
        return list({tuple(each.items()): each for each in partials}.values()) if all(partials) else [{}]

    def _visible(self, answer: Bindings) -> Bindings:
        return {variable: answer[variable] for variable in self.variables if variable in answer}

    def _compile(self, term: Term) -> Node:
        self._parts += 1
        if self._parts > MAX_PARTS:
            raise RequestError(f"a query may have at most {MAX_PARTS} parts")
        term = unwrap(term)
        if is_variable(term):
            return self._whole_fact(term, [self._hide() for _ in range(3)])
        if not isinstance(term, tuple) or not term or not isinstance(term[0], Symbol):
            raise RequestError(f"{brief(term)} is no query: give (PREDICATE ARGUMENT ...)")
        head, arguments = term[0].lower(), term[1:]
        if head == "and":
            return And([self._compile(conjunct) for conjunct in arguments])
        if head == "numanswers":
            if len(arguments) != 2:
                raise RequestError("numAnswers takes a count and a query: (numAnswers N QUERY)")
            return Counted(min(integer_of(arguments[0]), 2**31), self._compile(arguments[1]))
        if head in ENTRIES:
            return self._listed(ENTRIES[head], arguments)
        if fact_parts(term) is None or len(arguments) != 2:
            raise RequestError(f"{brief(term)} is not in the vocabulary")
        return self._atom(_TRIPLET, (arguments[0], term[0], arguments[1]))

    def _listed(self, entry: Entry, terms: Sequence[Term]) -> Node:
        if entry.is_action:
            raise RequestError(f"{entry.name} is an action: send it with achieve")
        entry.require_arity(len(terms))
        if entry.name == "gameAsOf":
            return AsOf(terms[0], self._compile(terms[1]))
        for at, argument in enumerate(entry.arguments):
            if argument.type == "fact" and not is_variable(terms[at]):
                # A fact with variables inside is a join with the beliefs.
                parts, fact = require_fact(terms[at]), self._hide()
                whole = self._whole_fact(fact, (parts[1], parts[0], parts[2]))
                return And([self._atom(entry, (*terms[:at], fact, *terms[at + 1 :])), whole])
        return self._atom(entry, terms)

    def _atom(self, entry: Entry, terms: Sequence[Term]) -> Node:
        predicate = PREDICATES[entry.name]
        self.waits_for_embedder |= predicate.waits_for_embedder
        return Atom(self._symbolic, entry.name, predicate, entry.arguments, terms)

    def _whole_fact(self, fact: Term, parts: Sequence[Term]) -> Node:
        return Atom(self._symbolic, "a fact", WHOLE_FACT, _WHOLE_FACT_ARGUMENTS, (fact, *parts))

    def _hide(self) -> Symbol:
        self._hidden += 1
        return Symbol(f"?hidden variable {self._hidden}")

"""From a query's term to the nodes that answer it."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence

from memory.core import Memory
from pythonian_agents.kqml.message import RequestError
from pythonian_agents.kqml.query import microtheories, substitute, unwrap, variables
from pythonian_agents.kqml.terms import Symbol, Term, brief, head, is_variable
from pythonian_agents.service.cases import InRun, run_named
from pythonian_agents.service.connectives import And, AsOf, Counted, Distinct, Not, Or
from pythonian_agents.service.knowledge import is_knowledge
from pythonian_agents.service.predicates import PREDICATES, WHOLE_FACT
from pythonian_agents.service.query_nodes import Atom, Different, Node, Ordered
from pythonian_agents.service.symbolic_memory import SymbolicMemory, fact_parts, require_fact
from pythonian_agents.service.values import integer_of
from pythonian_agents.service.vocabulary import CONNECTIVES, ENTRIES, Argument, Entry, arity_error

MAX_PARTS = 100
"""Conjuncts and other parts in one query."""

_TRIPLET = ENTRIES["gametriplet"]
_WHOLE_FACT_ARGUMENTS = (Argument("?fact", "fact"), *_TRIPLET.arguments)


class UnknownPredicate(RequestError):
    def __init__(self, predicate: Term) -> None:
        super().__init__(f"{brief(predicate)} is not in the vocabulary")
        self.predicate = predicate


class QueryParser:
    """Parses one query against one run, whose lock the caller holds."""

    def __init__(self, symbolic: SymbolicMemory) -> None:
        self._symbolic = symbolic
        self._parts = self._ors = 0
        self.atoms: list[Atom] = []
        self.waits_for_embedder = self.plans = False
        self.hidden = 0
        """How many variables it has made up."""

    def parse(self, term: Term) -> Node:
        """A node that gives no answer twice."""
        ors = self._ors
        node = self._node(term)
        return node if self._ors == ors else Distinct(node, variables(term))

    def _node(self, term: Term) -> Node:
        self._parts += 1
        if self._parts > MAX_PARTS:
            raise RequestError(f"a query may have at most {MAX_PARTS} parts")
        for microtheory, query in microtheories(term):
            if (
                is_variable(microtheory)
                or is_knowledge(microtheory)
                or run_named(self._symbolic, microtheory)
            ):
                return self._in_run(microtheory, query)
        term = unwrap(term)
        if is_variable(term):
            return self._whole_fact(term, [self._hide() for _ in range(3)])
        if not (isinstance(term, tuple) and term and isinstance(term[0], Symbol)):
            raise RequestError(f"{brief(term)} is no query: give (PREDICATE ARGUMENT ...)")
        name, arguments = term[0].lower(), term[1:]
        if name in CONNECTIVES:
            return self._connective(name, arguments)
        return self._listed(ENTRIES[name], arguments) if name in ENTRIES else self._binary(term)

    def _in_run(self, microtheory: Term, query: Term) -> Node:
        hidden = self.hidden

        def parse(symbolic: SymbolicMemory) -> Node:
            parser = QueryParser(symbolic)
            parser.hidden = hidden
            return parser._node(query)

        # Its names are for its own run to make out, and that may not be loaded yet.
        here, atoms = self._symbolic, len(self.atoms)
        self._symbolic = SymbolicMemory(Memory(), cases=here.cases)
        try:
            return InRun(microtheory, self._node(query), parse, here)
        finally:
            self._symbolic = here
            del self.atoms[atoms:]

    def _connective(self, name: str, arguments: Sequence[Term]) -> Node:
        usage = CONNECTIVES[name]
        if name not in ("and", "or") and len(arguments) != usage.count(" "):
            raise RequestError(f"wrong number of arguments: use {usage}")
        builders: dict[str, Callable[..., Node]] = {
            "and": self._and,
            "or": self._or,
            "not": self._not,
            "uninferredsentence": self._not,
            "forall": self._for_all,
            "different": lambda *terms: Different(self._symbolic, terms),
            "lessthan": lambda *terms: Ordered("lessThan", terms, operator.lt),
            "greaterthan": lambda *terms: Ordered("greaterThan", terms, operator.gt),
            "numanswers": lambda count, query: Counted(min(integer_of(count), 2**31), self.parse(query)),
        }
        return builders[name](*arguments)

    def _and(self, *queries: Term) -> Node:
        return And([self._node(query) for query in queries])

    def _or(self, *queries: Term) -> Node:
        self._ors += 1
        return Or([self._node(query) for query in queries])

    def _not(self, query: Term) -> Node:
        return Not(self._node(query))

    def _for_all(self, variable: Term, body: Term) -> Node:
        """Holds when there is no counterexample."""
        if isinstance(variable, Symbol) and is_variable(variable):
            # The quantified variable is its own, even if the rest of the query uses the same name.
            self.hidden += 1
            match substitute(body, {variable: Symbol(f"{variable} of forAll {self.hidden}")}):
                case (_, condition, consequence) if head(body) == "implies":
                    return Not(And([self._node(condition), self._not(consequence)]))
                case inner if head(inner) == "forall":
                    return self._node(inner)
        raise RequestError("forAll takes a variable and an implies: use (forAll ?x (implies QUERY FACT))")

    def _binary(self, term: tuple[Term, ...]) -> Node:
        relation, *arguments = term
        if fact_parts(term) is None:
            raise UnknownPredicate(relation)
        if len(arguments) == 2:
            return self._atom(_TRIPLET, (arguments[0], relation, arguments[1]))
        if not is_variable(relation) and self._symbolic.relations.name(relation) is None:
            raise UnknownPredicate(relation)
        names = [argument.name for argument in _TRIPLET.arguments[::2]]
        raise arity_error(f"({brief(relation)} {' '.join(names)})", names[len(arguments) :])

    def _listed(self, entry: Entry, terms: Sequence[Term]) -> Node:
        if entry.is_action:
            raise RequestError(f"{entry.name} is an action: send it with achieve")
        entry.require_arity(len(terms))
        if entry.name == "gameAsOf":
            return AsOf(terms[0], self._node(terms[1]))
        for at, argument in enumerate(entry.arguments):
            if argument.type == "fact" and not is_variable(terms[at]):
                # A fact with variables inside is a join with the beliefs.
                parts, fact = require_fact(terms[at]), self._hide()
                whole = self._whole_fact(fact, (parts[1], parts[0], parts[2]))
                return And([self._atom(entry, (*terms[:at], fact, *terms[at + 1 :])), whole])
        return self._atom(entry, terms)

    def _atom(self, entry: Entry, terms: Sequence[Term]) -> Node:
        self._symbolic.require_predicate(entry.name)
        predicate = PREDICATES[entry.name]
        self.waits_for_embedder |= predicate.waits_for_embedder
        self.plans |= predicate.plans
        self.atoms.append(Atom(self._symbolic, entry.name, predicate, entry.arguments, terms))
        return self.atoms[-1]

    def _whole_fact(self, fact: Term, parts: Sequence[Term]) -> Node:
        self.atoms.append(Atom(self._symbolic, "a fact", WHOLE_FACT, _WHOLE_FACT_ARGUMENTS, (fact, *parts)))
        return self.atoms[-1]

    def _hide(self) -> Symbol:
        self.hidden += 1
        return Symbol(f"?hidden variable {self.hidden}")

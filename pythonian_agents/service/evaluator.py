"""The query evaluator, behind every ask and every subscription."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from memory.core import Change
from pythonian_agents.kqml.message import RequestError
from pythonian_agents.kqml.query import Bindings, variables
from pythonian_agents.kqml.terms import Term
from pythonian_agents.service.budgets import Budget
from pythonian_agents.service.connectives import Connective
from pythonian_agents.service.query_parser import QueryParser
from pythonian_agents.service.symbolic_memory import Moment, SymbolicMemory

MAX_VALUES = 1_000_000
"""Answers times variables, which is what takes the memory."""
_ANSWERS_KEPT_WHOLE = 1_000


class Query:
    """A query parsed against one run. Hold that run's lock, once, around every call."""

    def __init__(self, symbolic: SymbolicMemory, term: Term) -> None:
        parser = QueryParser(symbolic)
        self._symbolic, self._node = symbolic, parser.parse(term)
        for why in self._node.requires.values():
            raise RequestError(why)
        self._hides, self.waits_for_embedder = bool(parser.hidden), parser.waits_for_embedder
        self.plans = parser.plans
        self.variables = [variable for variable in variables(term) if variable in self._node.may_bind]
        self._always_bound = [variable for variable in self.variables if variable in self._node.binds]

    def answers(self) -> list[Bindings]:
        return list(self.solve(Moment(self._symbolic), {}))

    def find(self, moment: Moment, limit: int | None) -> Iterator[Bindings]:
        """The answers are all found before this returns, so they may be read with no lock held."""
        found = islice(self.solve(moment, {}), limit)
        first = list(islice(found, _ANSWERS_KEPT_WHOLE))
        if len(first) < _ANSWERS_KEPT_WHOLE:
            return iter(first)
        # With a dict for each, the garbage collector would stop every thread for a tenth of a second.
        values = [value for answer in found for value in map(answer.get, self.variables)]
        return chain(first, map(self._bindings, zip(*[iter(values)] * len(self.variables), strict=True)))

    def _bindings(self, values: Iterable[Term | None]) -> Bindings:
        return {each: value for each, value in zip(self.variables, values, strict=True) if value is not None}

    def solve(self, moment: Moment, given: Bindings) -> Iterator[Bindings]:
        most = MAX_VALUES // (len(self._node.may_bind) or 1)
        for number, answer in enumerate(self._node.solve(moment, given)):
            if number == most:
                raise RequestError(f"the answers hold more than {MAX_VALUES:,} values; bind more arguments")
            yield {each: answer[each] for each in self.variables if each in answer} if self._hides else answer

    def touched(self, change: Change, budget: Budget) -> list[Bindings]:
        """Partial answers that cover every answer which the change added or removed."""
        # What a count lets through depends on what is bound before it, so it is only ever solved whole.
        counts = isinstance(self._node, Connective) and self._node.counts
        partials = {}
        for found in self._node.touched(change, budget):
            # Any other variable may belong to a `not`, whose meaning a binding would change.
            partial = {variable: found[variable] for variable in self._always_bound if variable in found}
            if counts or not partial:
                return [{}]
            partials[tuple(partial.items())] = partial
        return list(partials.values())

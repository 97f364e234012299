"""The runs of the memory file, as microtheories that queries can be put to."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Set
from functools import lru_cache
from typing import Protocol

from memory.core import Change
from memory.store import RunInfo
from pythonian_agents.kqml.message import RequestError
from pythonian_agents.kqml.query import Bindings, microtheories, substitute, variables
from pythonian_agents.kqml.terms import Symbol, Term, brief
from pythonian_agents.policies.policy import Context
from pythonian_agents.service.budgets import Budget
from pythonian_agents.service.connectives import Connective
from pythonian_agents.service.errors import as_request_error
from pythonian_agents.service.knowledge import KnowledgeMt, is_knowledge
from pythonian_agents.service.query_nodes import Node
from pythonian_agents.service.symbolic_memory import Moment, SymbolicMemory
from pythonian_agents.world.max_score import max_score_in

_RUN = re.compile(r"gamerun(\d+)mt")
_RUNS_KEPT = 16


class StoredRuns(Protocol):
    def stored(self) -> list[RunInfo]:
        """The runs of the memory file, of which the last is the present one."""

    def stored_context(self, number: int) -> Context:
        """A copy of a run, counted from 1. Any thread may call it."""


class Cases:
    """Those of one run's lifetime, in which no other run changes."""

    def __init__(self, runs: StoredRuns, *, replans: bool) -> None:
        self.infos = list(runs.stored())

        def load(number: int) -> SymbolicMemory:
            context = runs.stored_context(number)
            return SymbolicMemory(context, max_score_in(context.memory.notes), self, replans=replans)

        self.load = lru_cache(_RUNS_KEPT)(load)


def run_named(symbolic: SymbolicMemory, microtheory: Term) -> int | None:
    """None for a microtheory that is no run's."""
    named = _RUN.fullmatch(microtheory.lower()) if isinstance(microtheory, str) else None
    if named is None:
        return None
    count = len(symbolic.runs)
    if named[1] not in map(str, range(1, count + 1)):
        there = (
            f"the runs are GameRun1Mt to GameRun{count}Mt" if count else "runs are kept only with --memory"
        )
        raise RequestError(f"there is no run {brief(microtheory)}: {there}")
    return int(named[1])


def require_present_run(symbolic: SymbolicMemory, fact: Term) -> None:
    for microtheory, _ in microtheories(fact):
        if run_named(symbolic, microtheory) not in (None, len(symbolic.runs)):
            raise RequestError(f"{brief(microtheory)} is a run that has ended, and takes no new facts")


class InRun(Connective):
    """A query in a microtheory that is, or may be bound to, a run's or GameKnowledgeMt."""

    def __init__(
        self, microtheory: Term, outline: Node, parse: Callable[[SymbolicMemory], Node], here: SymbolicMemory
    ) -> None:
        """`outline` is the query as parsed against any run, which tells what it binds."""
        super().__init__(outline)
        self._microtheory, self._here = microtheory, here
        self._parse = lru_cache(2)(parse)
        # A conjunct that binds the microtheory must go first.
        self.tests |= frozenset(variables(microtheory))
        self.goes_last |= is_knowledge(microtheory)

    def is_narrowed(self, bound: Set[Symbol]) -> bool:
        return self.nodes[0].is_narrowed(bound)

    def solve(self, moment: Moment, bindings: Bindings) -> Iterator[Bindings]:
        microtheory = substitute(self._microtheory, bindings)
        if is_knowledge(microtheory):
            return self._in_knowledge(moment, bindings)
        number, symbolic = run_named(self._here, microtheory), moment.symbolic
        if number is None:
            return self._parse(symbolic).solve(moment, bindings)
        if number == len(symbolic.runs):
            present = moment.present
            return self._parse(present.symbolic).solve(present, bindings)
        assert symbolic.cases
        with moment.budget.for_planner(), as_request_error():
            earlier = symbolic.cases.load(number)
        return self._parse(earlier).solve(moment.in_run(earlier), bindings)

    def _in_knowledge(self, moment: Moment, bindings: Bindings) -> Iterator[Bindings]:
        knowledge = KnowledgeMt.beside(moment.present.symbolic)
        general = knowledge.generalised(moment.symbolic, bindings)
        return (
            answer | bindings for answer in self._parse(knowledge).solve(moment.in_run(knowledge), general)
        )

    def touched(self, change: Change, budget: Budget) -> Iterable[Bindings]:
        # The session refreshes every subscription when the knowledge changes.
        if is_knowledge(self._microtheory):
            return ()
        is_earlier = run_named(self._here, self._microtheory) not in (None, len(self._here.runs))
        return () if is_earlier else self._parse(self._here).touched(change, budget)

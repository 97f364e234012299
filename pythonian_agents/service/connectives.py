"""The parts of a parsed query that hold other parts: and, or, not, numAnswers and gameAsOf."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence, Set
from itertools import chain, islice

from memory.core import Change
from pythonian_agents.kqml.message import RequestError
from pythonian_agents.kqml.query import Bindings, substitute, variables
from pythonian_agents.kqml.terms import Symbol, Term, is_variable
from pythonian_agents.service.budgets import Budget
from pythonian_agents.service.query_nodes import Node
from pythonian_agents.service.symbolic_memory import Moment
from pythonian_agents.service.values import integer_of


class Connective(Node):
    def __init__(self, *nodes: Node) -> None:
        self.nodes = nodes
        self.binds = frozenset().union(*(node.binds for node in nodes))
        self.may_bind = frozenset().union(*(node.may_bind for node in nodes))
        self.tests = frozenset().union(*(node.tests for node in nodes))
        self.requires = {variable: why for node in nodes for variable, why in node.requires.items()}
        self.goes_last = any(node.goes_last for node in nodes)
        self.counts: bool = any(isinstance(node, Connective) and node.counts for node in nodes)
        """A numAnswers is part of it."""

    def touched(self, change: Change, budget: Budget) -> Iterable[Bindings]:
        return chain.from_iterable(node.touched(change, budget) for node in self.nodes)


class And(Connective):
    def __init__(self, nodes: Iterable[Node]) -> None:
        super().__init__(*chain.from_iterable(n.nodes if isinstance(n, And) else [n] for n in nodes))
        self.tests -= self.binds
        self._mentioned = self.may_bind.union(self.tests, self.requires)
        self.requires = self._order(frozenset())[1]
        self._orders: dict[frozenset[Symbol], list[Node]] = {}

    def is_narrowed(self, bound: Set[Symbol]) -> bool:
        return any(node.is_narrowed(bound) for node in self.nodes if node.binds) or not self.binds

    def solve(self, moment: Moment, bindings: Bindings) -> Iterator[Bindings]:
        def join(answers: Iterator[Bindings], node: Node) -> Iterator[Bindings]:
            for answer in answers:
                moment.budget.check()
                yield from node.solve(moment, answer)

        bound = self._mentioned.intersection(bindings)
        if bound not in self._orders:
            self._orders[bound] = self._order(bound)[0]
        answers = iter([bindings])
        for node in self._orders[bound]:
            answers = join(answers, node)
        return answers

    def _order(self, bound: Set[Symbol]) -> tuple[list[Node], dict[Symbol, str]]:
        """The conjuncts with the narrowed ones first, or as written if any is counted; and what they lack."""
        ordered, left, known = [], list(self.nodes), set(bound)
        lacking: dict[Symbol, str] = {}
        while left:
            ready = [node for node in left if _is_ready(node, left, known)]
            if not ready:
                lacking |= _lacking(left, known)
                known |= lacking.keys()
                continue
            ready = [node for node in ready if self.counts or not node.goes_last] or ready
            node = next((each for each in ready if self.counts or each.is_narrowed(known)), ready[0])
            ordered.append(node)
            left.remove(node)
            known |= node.binds
        return ordered, lacking


def _is_ready(node: Node, left: Sequence[Node], known: Set[Symbol]) -> bool:
    if not node.requires.keys() <= known:
        return False
    unbound = node.tests - known
    return not unbound or all(other is node or unbound.isdisjoint(other.may_bind) for other in left)


def _lacking(stuck: Sequence[Node], known: Set[Symbol]) -> dict[Symbol, str]:
    """What would have to be bound from outside for one of these to go ahead."""
    wanted = {each: why for node in stuck for each, why in node.requires.items() if each not in known}
    if not wanted:
        raise RequestError("each conjunct negates a variable that another binds; bind one outside them")
    offered = frozenset().union(*(node.binds - node.requires.keys() for node in stuck))
    first = next((variable for variable in wanted if variable not in offered), next(iter(wanted)))
    return {first: wanted[first]}


class Or(Connective):
    def __init__(self, nodes: Sequence[Node]) -> None:
        super().__init__(*nodes)
        self.binds = self.binds.intersection(*(node.binds for node in nodes))

    def is_narrowed(self, bound: Set[Symbol]) -> bool:
        return all(node.is_narrowed(bound) for node in self.nodes)

    def solve(self, moment: Moment, bindings: Bindings) -> Iterator[Bindings]:
        return chain.from_iterable(node.solve(moment, bindings) for node in self.nodes)


class Not(Connective):
    """Holds when its query has no answer."""

    def __init__(self, node: Node) -> None:
        super().__init__(node)
        self.tests |= self.may_bind
        self.binds = self.may_bind = frozenset()

    def solve(self, moment: Moment, bindings: Bindings) -> Iterator[Bindings]:
        return iter([bindings] if next(self.nodes[0].solve(moment, bindings), None) is None else [])


class Distinct(Connective):
    """Drops the repeats that the branches of an `or` can give."""

    def __init__(self, node: Node, shown: Sequence[Symbol]) -> None:
        super().__init__(node)
        self._shown = shown

    def solve(self, moment: Moment, bindings: Bindings) -> Iterator[Bindings]:
        seen = set()
        for answer in self.nodes[0].solve(moment, bindings):
            if (values := tuple(map(answer.get, self._shown))) not in seen:
                seen.add(values)
                yield answer


class Counted(Connective):
    def __init__(self, count: int, node: Node) -> None:
        super().__init__(node)
        self._count, self.counts = count, True

    def solve(self, moment: Moment, bindings: Bindings) -> Iterator[Bindings]:
        return islice(self.nodes[0].solve(moment, bindings), self._count)

    def touched(self, change: Change, budget: Budget) -> Iterable[Bindings]:
        return [{}]


class AsOf(Connective):
    def __init__(self, step: Term, node: Node) -> None:
        super().__init__(node)
        self._step = step if is_variable(step) else integer_of(step)
        needed = {each: f"gameAsOf needs its STEP, and {each} is unbound" for each in variables(step)}
        self.requires = {**needed, **self.requires}

    def is_narrowed(self, bound: Set[Symbol]) -> bool:
        return self.nodes[0].is_narrowed(bound)

    def solve(self, moment: Moment, bindings: Bindings) -> Iterator[Bindings]:
        step = substitute(self._step, bindings)
        if not isinstance(step, int) or not 0 <= step <= moment.step:
            return iter(())
        return self.nodes[0].solve(moment.after(step), bindings)

    def touched(self, change: Change, budget: Budget) -> Iterable[Bindings]:
        """Only a rewind changes what was known after any step but the latest."""
        if isinstance(self._step, Symbol):
            return [{}] if change.rewound else [{self._step: change.step}]
        is_undone = change.rewound and isinstance(self._step, int) and self._step > change.step
        return [{}] if is_undone or self._step == change.step else []

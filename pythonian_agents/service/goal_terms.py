"""Writes a task's logical form as a goal that `gamePursue` takes, for `gameMeaning`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from memory.core import ISA
from memory.relations import CARRIES, PLAYER
from pythonian_agents.english.tasks import form
from pythonian_agents.english.tasks.form import Act, Fact, Form, Origin, Room, Test, Things
from pythonian_agents.kqml.message import RequestError
from pythonian_agents.kqml.terms import Symbol, Term
from pythonian_agents.planning.goals import TaskError
from pythonian_agents.planning.tasks.reading import own_task, read_whole
from pythonian_agents.policies.pursuit import brief_for
from pythonian_agents.service.errors import as_request_error
from pythonian_agents.service.symbolic_memory import Moment, Rows, SymbolicMemory
from pythonian_agents.world.names import could_mean, exact, shorter

GROUPS: dict[type[Form], str] = {
    form.AllOf: "and",
    form.AnyOf: "or",
    form.InOrder: "gameInOrder",
    form.Readings: "gameReadings",
    form.Never: "gameNever",
    form.If: "gameIf",
    form.Win: "gameWin",
}
ROOMS = {Room("start"): "GameStartRoom", Room("now"): "GamePresentRoom", Room("previous"): "GamePreviousRoom"}
RELATIONS = {
    form.PLACED: "gamePlaced",
    form.FINDS: "gameFinds",
    form.SEES_INTO: "gameSeesInto",
    form.TOUCHES: "gameTouches",
    form.PASSES: "gamePasses",
    form.UNLOCKED_BY: "gameUnlockedBy",
    form.BESIDE: "gameBeside",
    form.LEADS_TO: "gameLeadsTo",
    form.HOLDS: "gameHolds",
    form.ALLOWS: "gameCanBe",
    form.SERVES: "gameMakes",
    form.SAME_AS: "equals",
    ISA: "isa",
}
"""Those that only a goal or its descriptions have."""


def meaning(moment: Moment, text: str, *_: object) -> Rows:
    """The solver for `gameMeaning`."""
    with as_request_error():
        brief = brief_for(moment.symbolic.context, text)
        try:
            goal = None if own_task(brief) else read_whole(brief)
        except TaskError as error:
            raise RequestError(str(error)) from None
    # What a domain reads for itself, such as tidying, has no parts to show.
    return [(text, (Symbol("gameTask"), text) if goal is None else _Writer(moment.symbolic).goal(goal))]


class _Writer:
    def __init__(self, symbolic: SymbolicMemory) -> None:
        self._symbolic = symbolic
        self._variables: dict[Things, Symbol] = {}

    def goal(self, goal: Form) -> Term:
        """Each variable is bound around the smallest part that has all its uses."""
        parts = form.children(goal)
        uses = Counter(things for part in parts or [goal] for things in dict.fromkeys(_described(part)))
        own = [
            things
            for things, count in uses.items()
            if (count > 1 or not parts) and things not in self._variables
        ]
        for things in own:
            self._variables[things] = Symbol(f"?x{len(self._variables) + 1}")
        term = self._bare(goal)
        for things in reversed(own):
            term = self._quantified(things, term)
        return term

    def _bare(self, goal: Form) -> Term:
        if isinstance(goal, Fact):
            fact = self._fact(goal.subject, goal.relation, goal.object, goal.negated)
            return (Symbol("gameUsing"), self._term(goal.tool), fact) if goal.tool else fact
        if isinstance(goal, Act):
            return Symbol("gameDo"), goal.command, *map(self._term, goal.things)
        if isinstance(goal, form.Heading):
            return Symbol("gameHead"), self._term(goal.way)
        if isinstance(goal, form.Explore):
            return (Symbol("gameExploreInside" if goal.in_containers else "gameExplore"),)
        return Symbol(GROUPS[type(goal)]), *map(self.goal, form.children(goal))

    def _quantified(self, things: Things, goal: Term) -> Term:
        variable = self._variables[things]
        tests: list[Term] = [(Symbol("gameCalled"), variable, things.noun)] if things.noun else []
        if things.options:
            tests.append((Symbol("or"), *(self._fact(things, form.SAME_AS, each) for each in things.options)))
        tests += (self._test(things, test) for test in things.tests)
        description = tests[0] if len(tests) == 1 else (Symbol("and"), *tests)
        if (things.quantity, things.count) == ("all", 1):
            return Symbol("forAll"), variable, (Symbol("implies"), description, goal)
        count = () if things.quantity == "the" else (things.count,)
        return Symbol(f"game{things.quantity.capitalize()}"), *count, variable, description, goal

    def _test(self, things: Things, test: Test) -> Term:
        if test.relation == form.CARRIED:
            return self._fact(PLAYER, CARRIES, things, test.negated)
        return self._fact(things, *test)

    def _fact(self, subject: form.Term, relation: str, object_: form.Term, negated: bool = False) -> Term:
        if relation == form.EXISTS:
            fact: Term = Symbol("gameExists"), self._term(subject)
        else:
            name = (
                Symbol(RELATIONS[relation])
                if relation in RELATIONS
                else self._symbolic.relations.symbol_for(relation)
            )
            fact = name, self._term(subject), self._term(object_)
        return (Symbol("not"), fact) if negated else fact

    def _term(self, term: form.Term) -> Term:
        if isinstance(term, Room):
            return Symbol(ROOMS[term])
        if isinstance(term, Origin):
            return Symbol("GameOriginFn"), self._term(term.of)
        if isinstance(term, Things) and not _is_a_name(term):
            return self._variables[term]
        words = term if isinstance(term, str) else term.noun
        names = (
            could_mean(self._symbolic.memory, words, fits=(exact, shorter))
            if isinstance(term, Things)
            else []
        )
        return self._symbolic.things.symbol_for(names[0] if len(names) == 1 else words)


def _is_a_name(things: Things) -> bool:
    return things.quantity == "the" and bool(things.noun) and not (things.tests or things.options)


def _described(goal: Form) -> Iterator[Things]:
    """All that need a variable, each after those that its description speaks of."""
    for part in form.children(goal):
        yield from _described(part)
    for term in form.terms_of(goal) if isinstance(goal, Fact | Act) else ():
        yield from _within(term)


def _within(term: form.Term) -> Iterator[Things]:
    if isinstance(term, Origin):
        yield from _within(term.of)
    elif isinstance(term, Things) and not _is_a_name(term):
        for other in (*term.options, *(test.value for test in term.tests)):
            yield from _within(other)
        yield term

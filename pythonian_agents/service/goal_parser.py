"""From the GOAL of `gamePursue`, as a term, to what the planner pursues."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal, TypeGuard

from memory.core import ISA
from memory.index import Triplet
from memory.relations import AT, CARRIES, IN, IS, ON, PLAYER
from pythonian_agents.english.tasks import form
from pythonian_agents.english.tasks.form import Fact, Form, Test, Things
from pythonian_agents.kqml.message import RequestError
from pythonian_agents.kqml.query import unwrap, variables
from pythonian_agents.kqml.terms import Symbol, Term, brief, head, is_variable
from pythonian_agents.planning.tasks.lexicon import lexicon_of
from pythonian_agents.service.goal_terms import GROUPS, RELATIONS, ROOMS
from pythonian_agents.service.query_parser import MAX_PARTS
from pythonian_agents.service.symbolic_memory import SymbolicMemory, fact_parts
from pythonian_agents.service.values import integer_of, text_of
from pythonian_agents.service.vocabulary import CATEGORIES, KINDS
from pythonian_agents.world.names import is_known

_CHANGEABLE = AT, IN, ON, CARRIES, IS
_PLACES = {AT: "room", IN: "container", ON: "supporter"}
_GROUPS = {name.lower(): group for group, name in GROUPS.items()}
_ROOMS = {name.lower(): room for room, name in ROOMS.items()}
_RELATIONS = {name.lower(): relation for relation, name in RELATIONS.items()}
_KINDS = {name.lower(): kind for kind, name in (*KINDS.items(), *CATEGORIES.items())}
_MOST_THINGS = 1_000

Scope = dict[Term, Things]
Quantity = Literal["the", "some", "all"]


def parse_goal(symbolic: SymbolicMemory, goal: Term) -> list[Triplet] | Form | str:
    """Plain facts about what is known or about the map, a logical form, or a task in words."""
    goal = unwrap(goal)
    if isinstance(goal, str) and not isinstance(goal, Symbol):
        return goal
    if isinstance(goal, tuple) and head(goal) == "gametask" and len(goal) == 2:
        return text_of(goal[1])
    if _size(goal) > MAX_PARTS:
        raise RequestError(f"a goal may have at most {MAX_PARTS} facts")
    return _plain_facts(symbolic, list(_conjuncts(goal))) or _GoalParser(symbolic).goal(goal, {})


def _plain_facts(symbolic: SymbolicMemory, conjuncts: list[Term]) -> list[Triplet] | None:
    if not all(map(_is_a_ground_fact, conjuncts)):
        return None
    if not conjuncts:
        raise RequestError("the goal has no facts")
    facts = [symbolic.fact(_located(each)).renamed(str.lower) for each in conjuncts]
    names = [name for fact in facts for name in (fact[:1] if fact.relation == IS else fact.names)]
    is_all_known = all(name == PLAYER or is_known(symbolic.memory, name) for name in names)
    return facts if is_all_known or any(fact.relation not in _CHANGEABLE for fact in facts) else None


class _GoalParser:
    def __init__(self, symbolic: SymbolicMemory) -> None:
        self._symbolic = symbolic
        self._named: dict[str, Things] = {}

    def goal(self, term: Term, scope: Scope) -> Form:
        term = unwrap(term)
        match head(term), term[1:] if isinstance(term, tuple) else ():
            case "forall", (variable, (implies, description, goal)) if str(implies).lower() == "implies":
                return self._quantified("all", 1, variable, description, goal, scope)
            case "forall", _:
                raise RequestError(
                    "forAll takes a variable and an implies: use (forAll ?x (implies QUERY FACT))"
                )
            case "gamethe", (variable, description, goal):
                return self._quantified("the", 1, variable, description, goal, scope)
            case "gamesome" | "gameall" as name, (count, variable, description, goal):
                quantity: Quantity = "some" if name == "gamesome" else "all"
                return self._quantified(quantity, integer_of(count), variable, description, goal, scope)
            case "thereexists", (_, goal):
                return self.goal(goal, scope)
        if free := [variable for variable in _free(term) if variable not in scope]:
            return self._existential(free[0], list(_conjuncts(term)), scope)
        return self._closed(term, scope)

    def _closed(self, term: Term, scope: Scope) -> Form:
        name, arguments = head(term), term[1:] if isinstance(term, tuple) else ()
        if name in _GROUPS and name != "gamewin":
            return _group(term, [self.goal(part, scope) for part in arguments])
        match name, arguments:
            case "gamewin", ():
                return form.Win()
            case "gameexplore" | "gameexploreinside", ():
                return form.Explore(name == "gameexploreinside")
            case "gamehead", (way,):
                return form.Heading(self._symbolic.things.words(way).lower())
            case "gamedo", (command, *things):
                return self._act(text_of(command), things, scope)
            case "not" | "uninferredsentence", (inner,):
                return _negation(self.goal(inner, scope), term)
            case "gameusing", (tool, inner):
                fact, thing = self.goal(inner, scope), self._term(tool, scope)
                if isinstance(fact, Fact) and isinstance(thing, Things):
                    return replace(fact, tool=thing)
            case "gameexists", (thing,):
                return Fact(self._term(thing, scope), form.EXISTS, "")
        subject, relation, object_ = self._parts(term)
        return Fact(self._term(subject, scope), relation, self._value(relation, object_, scope))

    def _act(self, command: str, things: Sequence[Term], scope: Scope) -> form.Act:
        commands = *lexicon_of(self._symbolic.context.domain).commands, "look", "inventory"
        if command not in commands or len(things) > command.count("?"):
            raise RequestError(
                f"gameDo takes one of this game's commands and its things: {', '.join(commands)}"
            )
        return form.Act(command, tuple(self._term(thing, scope) for thing in things))

    def _quantified(
        self, quantity: Quantity, count: int, variable: Term, description: Term, goal: Term, scope: Scope
    ) -> Form:
        if not is_variable(variable) or count > _MOST_THINGS:
            raise RequestError(
                f"give a variable for {brief(variable)}, and a count of at most {_MOST_THINGS:,}"
            )
        things = self._described(Things("", quantity, count), variable, list(_conjuncts(description)), scope)
        return self.goal(goal, scope | {variable: things})

    def _existential(self, variable: Term, conjuncts: list[Term], scope: Scope) -> Form:
        """Some such thing. What no move could bring about describes it."""
        about = [each for each in conjuncts if variable in _free(each)]
        denied = [each[-1] for each in about if _is_negation(each) and not self._describes(each)]
        if denied and all(_is_negation(each) or self._describes(each) for each in about):
            # As in a query, `not` says that there is no such thing.
            tests = [*filter(self._describes, about), *list(_conjuncts(denied[0]))]
            things = self._described(Things("", "all", 0), variable, tests, scope)
        else:
            things, tests = self._some(variable, about, scope)
        goals = [each for each in conjuncts if each not in tests]
        if not goals:
            return Fact(PLAYER, AT, things)
        return self.goal((Symbol("and"), *goals) if goals[1:] else goals[0], scope | {variable: things})

    def _some(self, variable: Term, about: list[Term], scope: Scope) -> tuple[Things, list[Term]]:
        """With the conjuncts that describe it. Of several places, the last is the goal."""
        placings = [each for each in about if self._places(each, variable)]
        tests = [each for each in about if self._describes(each) or each in placings[:-1]]
        facts = [self._parts(each) for each in about if each not in tests and _is_a_fact(each)]
        noun = next((_PLACES.get(relation, "") for _, relation, place in facts if place == variable), "")
        # The things that two variables stand for are different anyway.
        telling = [each for each in tests if head(each) != "different" or len(_free(each)) < 2]
        return self._described(Things(noun, "some"), variable, telling, scope), tests

    def _describes(self, term: Term) -> bool:
        if _is_negation(term):
            return self._describes(term[1])
        is_a_fixed_fact = (
            _is_a_fact(term) and head(term) not in _RELATIONS and self._parts(term)[1] not in _CHANGEABLE
        )
        return head(term) in ("isa", "different", "gamecalled", "namestring") or is_a_fixed_fact

    def _places(self, term: Term, variable: Term) -> bool:
        if not _is_a_fact(term):
            return False
        subject, relation, object_ = self._parts(term)
        return object_ == variable if relation == CARRIES else subject == variable and relation in _PLACES

    def _described(self, things: Things, variable: Term, tests: list[Term], scope: Scope) -> Things:
        for test in tests:
            match head(test), test[1:] if isinstance(test, tuple) else ():
                case "gamecalled" | "namestring", (subject, noun) if subject == variable:
                    things = replace(things, noun=text_of(noun).lower())
                case "isa", (subject, kind) if subject == variable and _kind(kind) != "item":
                    things = replace(things, noun=_kind(kind))
                case "or", options:
                    each = (
                        self._described(Things("", "all"), variable, list(_conjuncts(o)), scope)
                        for o in options
                    )
                    things = replace(things, options=tuple(option.whole or option for option in each))
                case _ if variable in variables(test):
                    others = [each for each in tests if variable not in variables(each)]
                    things = replace(things, tests=(*things.tests, self._test(variable, test, others, scope)))
                case _ if not any(each not in scope for each in variables(test)):
                    raise RequestError(f"{brief(test)} doesn't describe {brief(variable)}")
        return things

    def _test(self, variable: Term, term: Term, others: list[Term], scope: Scope) -> Test:
        if _is_negation(term):
            test = self._test(variable, term[1], others, scope)
            return test._replace(negated=not test.negated)
        for other in (each for each in variables(term) if each != variable and each not in scope):
            about = [each for each in others if other in variables(each)]
            scope = scope | {other: self._described(Things("", "all"), other, about, scope)}
        return self._test_of_a_fact(variable, term, scope)

    def _test_of_a_fact(self, variable: Term, term: Term, scope: Scope) -> Test:
        subject, relation, object_ = self._parts(term)
        if relation == "different":
            return Test(form.SAME_AS, self._term(object_ if subject == variable else subject, scope), True)
        if relation == ISA:
            return Test(ISA if _kind(object_) in KINDS else IS, _kind(object_))
        if subject == variable and object_ != variable:
            return Test(relation, self._value(relation, object_, scope))
        if relation == CARRIES or (relation in _PLACES and subject != variable):
            return Test(form.CARRIED) if relation == CARRIES else Test(form.HOLDS, self._term(subject, scope))
        raise RequestError(
            f"{brief(term)} can't pick things out: give {brief(variable)} as its first argument"
        )

    def _parts(self, term: Term) -> tuple[Term, str, Term]:
        term, name = _located(term), head(term)
        if isinstance(term, tuple) and len(term) == 3 and (name in _RELATIONS or name == "different"):
            return term[1], _RELATIONS.get(name, name), term[2]
        parts = fact_parts(term)
        if parts is None or len(parts) != 3 or is_variable(parts[0]):
            raise RequestError(f"{brief(term)} is no fact: give (RELATION THING THING)")
        return parts[1], self._symbolic.relations.words(parts[0]).lower(), parts[2]

    def _value(self, relation: str, term: Term, scope: Scope) -> form.Term:
        if relation in (IS, form.ALLOWS, form.SERVES):
            if is_variable(term):
                raise RequestError(f"{brief(term)} can't stand for a state")
            return self._symbolic.things.words(term, in_full=True).lower()
        return self._term(term, scope)

    def _term(self, term: Term, scope: Scope) -> form.Term:
        if is_variable(term):
            return scope[term]
        if isinstance(term, tuple) and head(term) == "gameoriginfn" and len(term) == 2:
            thing = self._term(term[1], scope)
            if isinstance(thing, Things):
                return form.Origin(thing)
        if isinstance(term, Symbol) and term.lower() in _ROOMS:
            return _ROOMS[term.lower()]
        name = self._symbolic.things.words(term, in_full=True).lower()
        return name if name == PLAYER else self._named.setdefault(name, Things(name))


def _group(term: Term, parts: list[Form]) -> Form:
    match head(term), parts:
        case "gamenever", [Fact() | form.Act() | form.Heading() as what]:
            return form.Never(what)
        case "gameif", [Fact() as condition, then, otherwise]:
            return form.If(condition, then, otherwise)
        case "and", _:
            return form.AllOf(tuple(parts))
        case "or", [_, *_]:
            return form.AnyOf(tuple(parts))
        case "gameinorder", _:
            return form.InOrder(tuple(parts))
        case "gamereadings", [_, *_]:
            return form.Readings(tuple(parts))
    raise RequestError(f"{brief(term)} is no goal: its parts are too few, too many or of the wrong kind")


def _negation(goal: Form, term: Term) -> Form:
    if isinstance(goal, Fact):
        return replace(goal, negated=not goal.negated)
    if not isinstance(goal, form.AllOf | form.AnyOf):
        raise RequestError(f"{brief(term)} is no goal: only facts, and, and or can be negated")
    group = form.AnyOf if isinstance(goal, form.AllOf) else form.AllOf
    return form.joined(group, [_negation(part, term) for part in goal.parts])


def _kind(term: Term) -> str:
    if not isinstance(term, str) or term.lower() not in _KINDS:
        raise RequestError(f"{brief(term)} is no kind that isa knows")
    return _KINDS[term.lower()]


def _free(term: Term) -> list[Term]:
    """The variables that no quantifier within it binds."""
    if not isinstance(term, tuple):
        return [term] if is_variable(term) else []
    found = list(dict.fromkeys(variable for part in term for variable in _free(part)))
    if head(term) in ("forall", "gamethe", "gamesome", "gameall"):
        return []
    return found


def _size(term: Term) -> int:
    return 1 + sum(map(_size, term)) - (head(term) == "and") if isinstance(term, tuple) else 0


def _conjuncts(goal: Term) -> Iterator[Term]:
    goal = unwrap(goal)
    if isinstance(goal, tuple) and head(goal) == "and":
        for conjunct in goal[1:]:
            yield from _conjuncts(conjunct)
    else:
        yield goal


def _located(term: Term) -> Term:
    match term:
        case (_, room) if head(term) == "gamelocation":
            return Symbol("gameAt"), PLAYER, room
    return term


def _is_negation(term: Term) -> TypeGuard[tuple[Term, Term]]:
    return isinstance(term, tuple) and head(term) in ("not", "uninferredsentence") and len(term) == 2


def _is_a_fact(term: Term) -> bool:
    parts = fact_parts(_located(term))
    return parts is not None and len(parts) == 3 and not any(isinstance(part, tuple) for part in parts)


def _is_a_ground_fact(term: Term) -> bool:
    words = {str(part).lower() for part in term} if isinstance(term, tuple) else set()
    is_special = head(term) in (*_RELATIONS, "gamedo") or not words.isdisjoint(_ROOMS)
    return _is_a_fact(term) and not variables(term) and not is_special

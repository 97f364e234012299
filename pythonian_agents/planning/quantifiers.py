"""From goals about some or all things of a sort to goals about the things that are known."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from math import inf

from memory.core import ISA
from memory.index import Triplet
from memory.relations import AT, CARRIES, IN, IS, ON, OPEN, PLAYER
from pythonian_agents.planning.goals import Every, Goal, Some, Task
from pythonian_agents.planning.operators import (
    Bindings,
    Lookup,
    Pattern,
    grounded,
    is_variable,
    satisfy,
    variables_in,
)
from pythonian_agents.planning.relations import INVENTORY, NEAR, is_negated
from pythonian_agents.planning.situation import Situation
from pythonian_agents.planning.solver import solve
from pythonian_agents.world.marks import VISITED

_MOST_BINDINGS = 2_000


def expand(situation: Situation, task: Task) -> tuple[Task, str]:
    """The task with plain goals alone, and what it lacks so far: empty if the goals would be enough."""
    goals, lacking, must_explore = list(task.goals), "", False
    for goal in task.quantified:
        found = _choose(situation, goal) if isinstance(goal, Some) else _all(situation, goal)
        goals += [Goal(fact, goal.why) for bound in found for fact in grounded(goal.facts, bound)]
        wanted = goal.count if isinstance(goal, Some) else 1
        if len(found) < wanted:
            lacking = lacking or f"can't {task.title}: {_shortfall(len(found), wanted)}"
        if len(found) < wanted or isinstance(goal, Every):
            look = _look_at_source(situation, goal.where)
            goals += look or []
            must_explore |= look is None
    task = replace(task, goals=tuple(goals), quantified=())
    if must_explore:
        task = replace(task, explore="first" if task.explore == "first" else "last", search_containers=True)
    return task, lacking


def _shortfall(found: int, wanted: int) -> str:
    return f"only {found} of {wanted} such things could be found" if found else "no such thing could be found"


def _choose(situation: Situation, goal: Some) -> list[Bindings]:
    """The cheapest binding for each of the cheapest things."""
    variable, chosen = variables_in((*goal.facts, *goal.where))[0], dict[str, Bindings]()
    costs = [(_cost(situation, goal, bound), bound) for bound in _bindings(situation, goal)]
    for cost, bound in sorted(costs, key=lambda pair: pair[0]):
        if cost < inf and len(chosen) < goal.count:
            chosen.setdefault(bound[variable], bound)
    return list(chosen.values())


def _cost(situation: Situation, goal: Some, bound: Bindings) -> float:
    solution = solve(situation, [Goal(fact, "") for fact in grounded(goal.facts, bound)])
    if solution.hopeless:
        return inf
    walk = max((situation.distance(step.room) for step in solution.steps if step.room), default=0)
    return len(solution.steps) + walk + _MOST_BINDINGS * len(solution.sought)


def _all(situation: Situation, goal: Every) -> list[Bindings]:
    return list(_bindings(situation, goal))


def _bindings(situation: Situation, goal: Some | Every) -> Iterator[Bindings]:
    model, lookup = situation.model, _lookup_since(situation)
    # A fact that no operator could change picks things out, wherever it was written.
    fixed = [fact for fact in goal.facts if isinstance(goal, Some) and not model.operators_for(fact)]
    conditions = (*goal.where, *fixed)
    positive = tuple(pattern for pattern in conditions if not is_negated(pattern))
    negative = [pattern for pattern in conditions if is_negated(pattern)]
    variables = variables_in((*goal.facts, *goal.where))
    candidates = (
        bound | dict(zip(free, names, strict=True))
        for bound in satisfy(positive, {}, lookup)
        for free in [[variable for variable in variables if variable not in bound]]
        for names in product(*(_range_of(situation, variable, goal.facts) for variable in free))
    )
    for bound, _ in zip(candidates, range(_MOST_BINDINGS), strict=False):
        if all(map(model.holds, grounded(negative, bound))):
            yield bound


def _range_of(situation: Situation, variable: str, facts: Sequence[Pattern]) -> list[str]:
    """What a variable that nothing describes may stand for, by its place in the goal."""
    kinds = {AT: "room", IN: "container", ON: "supporter", CARRIES: "item"}
    for subject, relation, object_ in facts:
        if relation in kinds and variable in (subject, object_):
            return situation.memory.of_kind(kinds[relation] if variable == object_ else "item")  # type: ignore[arg-type]
    return situation.model.things()


def _lookup_since(situation: Situation) -> Lookup:
    """The task itself moves things, so a description counts if it has held since the task was set."""
    model, beliefs = situation.model, situation.beliefs

    def lookup(subject: str | None, relation: str, object_: str | None) -> Sequence[Triplet]:
        past = () if relation == ISA else beliefs.ever(subject, relation, object_)
        lasted = [fact for fact in past if (beliefs.spans(fact)[-1].until or 0) > model.brief.since]
        return list(dict.fromkeys([*lasted, *model.lookup(subject, relation, object_)]))

    return lookup


def _look_at_source(situation: Situation, where: Sequence[Pattern]) -> list[Goal] | None:
    """The goals that show all there is in the place that a description names. None if it names no place."""
    model, why = situation.model, "what it holds hasn't been seen"
    for subject, relation, place in where:
        if (subject, relation) == (PLAYER, CARRIES):
            return [Goal(INVENTORY, why)]
        if relation in (AT, IN, ON) and not is_variable(place):
            is_shut = relation == IN and situation.memory.kind(place) != "room"
            look = Triplet(place, IS, OPEN) if is_shut else Triplet(PLAYER, NEAR, place)
            return [] if model.was_searched(place) or model.marked(place, VISITED) else [Goal(look, why)]
    return None

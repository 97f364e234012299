"""The solvers for the task, the plan and the moves that are open."""

from __future__ import annotations

from memory.core import plan_in
from memory.index import Triplet
from memory.plan import Plan
from pythonian_agents.kqml.terms import Symbol, Term, head
from pythonian_agents.planning.relations import is_negated, negated
from pythonian_agents.service import last_action
from pythonian_agents.service.moves import readings
from pythonian_agents.service.symbolic_memory import Moment, Rows

_LIST, _SUBGOAL = Symbol("TheList"), Symbol("GameSubgoalFn")


def objective(moment: Moment, *_: object) -> Rows:
    text = " ".join(moment.symbolic.context.task.split()) if moment.memory.episodes else ""
    return [(text,)] if text else []


def goals(moment: Moment, *_: object) -> Rows:
    return [(_term(moment, fact),) for fact in _goals(moment)]


def clues(moment: Moment, *_: object) -> Rows:
    return [(_term(moment, fact), source) for fact, source in _clues(moment).items()]


def statements(moment: Moment) -> dict[Triplet, Term]:
    """The objective, the goals and the clues, each under the words that recall should find it by."""
    found: dict[Triplet, Term] = {}
    for (text,) in objective(moment):
        found[Triplet("task", "objective", text)] = Symbol("gameObjective"), text
    for fact, source in _goals(moment).items():
        words = fact._replace(subject=f"goal of {source}: {fact.subject}")
        found[words] = Symbol("gameGoal"), _term(moment, fact)
    for fact, source in _clues(moment).items():
        words = fact._replace(subject=f"clue of {source}: {fact.subject}")
        found[words] = Symbol("gameClue"), _term(moment, fact), source
    return found


def plan(moment: Moment, *_: object) -> Rows:
    if found := current_plan(moment):
        yield found.goal, (_LIST, *((_SUBGOAL, *subgoal) for subgoal in found.subgoals))


def current_plan(moment: Moment) -> Plan | None:
    """The planner's plan from here on; but under another policy or a caller's goal, the last move's."""
    stored = plan_in(moment.notes)
    if stored is None:
        return None
    serves_a_caller = head(last_action.action_under_way(moment.notes) or ()) not in ("", "gamerun")
    if moment.symbolic.replans and not serves_a_caller:
        return moment.symbolic.plan_preview.read(moment, lambda view: view.plan)
    return Plan(stored.goal) if moment.memory.episodes[moment.step].state == "won" else stored


def commands(moment: Moment, *_: object) -> Rows:
    found = (
        moment.symbolic.plan_preview.read(moment, lambda view: view.commands)
        if moment.memory.episodes
        else []
    )
    return [(command,) for command in found]


def options(moment: Moment, command: str | None, *_: object) -> Rows:
    for (each,) in commands(moment):
        if command in (None, each):
            yield from ((each, *reading) for reading in readings(moment, each))


def _goals(moment: Moment) -> dict[Triplet, str]:
    return (
        moment.symbolic.plan_preview.read(moment, lambda view: view.goals) if moment.memory.episodes else {}
    )


def _clues(moment: Moment) -> dict[Triplet, str]:
    return (
        moment.symbolic.plan_preview.read(moment, lambda view: view.clues) if moment.memory.episodes else {}
    )


def _term(moment: Moment, fact: Triplet) -> Term:
    if is_negated(fact):
        return Symbol("not"), _term(moment, negated(fact))
    things = (
        moment.symbolic.things.symbol_for(each) if isinstance(each, str) else each for each in fact[::2]
    )
    return moment.symbolic.relations.symbol_for(fact.relation), *things

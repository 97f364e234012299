"""From a task to the next command: plan, fill the gaps with a lead, and take the first step."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from memory.index import Triplet
from memory.plan import Plan, Subgoal
from memory.relations import AT, IS, PLAYER
from pythonian_agents.planning import reasons, told_fact_checks
from pythonian_agents.planning.capacity import Hands, takes
from pythonian_agents.planning.goals import Brief, Goal, Task
from pythonian_agents.planning.relations import LEFT_BY
from pythonian_agents.planning.schedule import next_step
from pythonian_agents.planning.situation import Situation
from pythonian_agents.planning.solver import Solution, Step, solve
from pythonian_agents.world.digest import is_shown


class Proposal(NamedTuple):
    command: str
    plan: Plan


class Impasse(NamedTuple):
    missing: str
    """What stands in the way. Empty: the task is done."""


class _Agenda(NamedTuple):
    steps: list[Step]
    lead: Step | None = None
    """The step that may end a search."""
    is_a_guess: bool = False


class Navigator:
    """Keeps nothing between moves but caches, so any navigator gives the same move from the same memory."""

    def __init__(self, brief: Brief) -> None:
        self.model = brief.domain.model(brief)

    def next_move(self, task: Task, *, all_or_nothing: bool = False) -> Proposal | Impasse:
        """With `all_or_nothing`, one hopeless goal ends the task at once."""
        situation = Situation(self.model, task)
        if told_fact_checks.is_lost(situation):
            look = Subgoal("look", "the player's place is in doubt")
            return Proposal(self.model.domain.say(situation.memory, "look"), Plan(task.title, (look,)))
        urgent = told_fact_checks.urgent_checks(situation)
        if move := _check(situation, task, urgent) or _walk_on(situation, task):
            return move
        planned = _plan(situation, task, all_or_nothing)
        if isinstance(planned, Proposal):
            return planned
        impasse = Impasse(planned.missing or task.lack)
        if not impasse.missing and task.explore == "as needed":
            return impasse
        return _check(situation, task, told_fact_checks.all_checks(situation)) or impasse


def _walk_on(situation: Situation, task: Task) -> Proposal | None:
    """Keep to the stored plan while walking it has shown nothing new."""
    plan = situation.memory.plan
    if not plan or plan.goal != task.title or not plan.route or not _only_walked(situation):
        return None
    command = _step_along(situation, plan.route)
    return Proposal(command, plan) if command else None


def _only_walked(situation: Situation) -> bool:
    memory = situation.memory
    edits = memory.beliefs.edits[memory.beliefs.edits.count_through(memory.step - 1) :]
    changes = [edit for edit in edits if edit.kind != "confirm"]

    def is_part_of_a_walk(fact: Triplet) -> bool:
        return fact[:2] == (PLAYER, AT) or (fact.relation == IS and memory.kind(fact.subject) == "door")

    is_uneventful = all(map(is_shown, edits)) and all(is_part_of_a_walk(edit.fact) for edit in changes)
    return is_uneventful and any(edit.kind == "add" for edit in changes) and not memory.episodes[-1].failed


def _step_along(situation: Situation, route: Sequence[tuple[str, str]]) -> str | None:
    """The command that opens the way for the route's passage from here, or takes it."""
    here = situation.here
    way = dict(route).get(here)
    steps = _steps(situation, Goal(Triplet(here, LEFT_BY, way), "")) if way else []
    return steps[0].action.command if steps and steps[0].room == here else None


def _check(situation: Situation, task: Task, checks: list[Goal]) -> Proposal | None:
    steps = [step for step in _steps(situation, *checks) if not any(first.sought for first in step.chain())]
    return _propose(situation, Task(task.title), Solution(steps), _Agenda(steps)) if steps else None


def _plan(situation: Situation, task: Task, all_or_nothing: bool) -> Proposal | Impasse:
    solution = solve(situation, task.goals)
    if solution.hopeless and all_or_nothing:
        return Impasse(reasons.why_not(situation, solution.hopeless[0]))
    must_search = (
        solution.sought or task.explore == "first" or (task.explore == "last" and not solution.steps)
    )
    agenda = _with_search(situation, task, solution) if must_search else _Agenda(solution.steps)
    return _propose(situation, task, solution, agenda) or Impasse(
        reasons.what_is_missing(situation, solution)
    )


def _with_search(situation: Situation, task: Task, solution: Solution) -> _Agenda:
    frontier = situation.model.domain.frontier(situation, solution.sought, thorough=task.search_containers)
    if pockets := frontier.pockets():
        return _Agenda([*solution.steps, *_steps(situation, pockets)])
    steps = [*solution.steps, *_at_hand(situation, _steps(situation, *frontier.in_passing(), *task.useful))]
    clues = _steps(situation, *frontier.clues())
    if whole := [step for step in clues if step.why and not any(first.sought for first in step.chain())]:
        nearest = min(whole, key=lambda step: situation.distance(step.room or ""))
        return _Agenda([*steps, *nearest.chain()], nearest)
    goal = frontier.nearest_lead(following_a_clue=bool(clues))
    lead = _steps(situation, goal) if goal else []
    return _Agenda([*steps, *clues, *lead], lead[-1] if lead else None, not clues)


def _at_hand(situation: Situation, steps: list[Step]) -> list[Step]:
    full = Hands(situation.model, [], set()).full
    return [
        step
        for step in steps
        if step.room == situation.here and not step.after and not (full and takes(step))
    ]


def _propose(situation: Situation, task: Task, solution: Solution, agenda: _Agenda) -> Proposal | None:
    step, then = next_step(situation, task, agenda.steps, agenda.lead)
    if step is None:
        return None
    passages = situation.routes().route(step.room or "") or []
    route = tuple((room, way) for room, way, _ in passages)
    action = situation.approach(step.action) or step.action
    command = action.command if step.room == situation.here else _step_along(situation, route)
    if not command:
        return None
    others = [*then, *agenda.steps[len(solution.steps) :], *solution.steps]
    plan = Plan(task.title, reasons.subgoals(situation.model, task, step, others, agenda.lead))
    is_a_guess = agenda.is_a_guess and agenda.lead is not None and step in agenda.lead.chain()
    return Proposal(
        command, replace(plan, destination=step.room if route else None, route=route, is_a_guess=is_a_guess)
    )


def _steps(situation: Situation, *goals: Goal) -> list[Step]:
    return solve(situation, goals).steps if goals else []

"""From a procedure to the task that the planner is given for one move."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from memory.index import Triplet
from memory.relations import HAS_FOCUSED_ON, IN, IS, PLAYER
from pythonian_agents.domains.science.model import Lab
from pythonian_agents.domains.science.procedures import circuits, heat
from pythonian_agents.domains.science.procedures.handling import ASKED, Procedure, survey
from pythonian_agents.domains.science.relations import CHANGED, DEEDS, LIQUID, PHASES, RUNNING
from pythonian_agents.planning.goals import Brief, Goal, Task
from pythonian_agents.planning.relations import LISTED_AFTER

_PATIENCE = 30
"""Moves with nothing new seen. Until then a command may be repeated, as watching and waiting require."""


def next_step(lab: Lab, task: Task, procedure: Procedure[None], stated: Sequence[Triplet] = ()) -> Task:
    """`stated` is what the task's words call for, beside the answers that the procedure has come to."""
    lab.update()
    known = list(stated)
    for goal in chain(_looks(lab), procedure):
        if goal.fact.relation == HAS_FOCUSED_ON or (goal.fact.relation == IN and goal.why.startswith(ASKED)):
            known.append(goal.fact)
        if not lab.holds(goal.fact):
            step = lab.memory.step
            may_repeat = goal.fact.relation in DEEDS and step - lab.attempts.last_news < _PATIENCE
            return replace(task, goals=(goal,), since=step if may_repeat else task.since, known=known.copy)
    return replace(task, goals=(), known=known.copy)


def through_procedures(brief: Brief, task: Task) -> Task:
    """A caller's goal that takes a procedure, such as a phase, gives way to that one's next goal."""
    lab = Lab(brief)
    lab.update()
    for fact in (goal.fact for goal in task.goals if not lab.holds(goal.fact)):
        if procedure := _procedure_for(lab, fact):
            return next_step(lab, task, procedure)
    return task


def _procedure_for(lab: Lab, fact: Triplet) -> Procedure[None] | None:
    thing, relation, state = fact
    if relation == IS and state in PHASES:
        return _bring_about(lab, thing, state)
    if (relation, state) == (IS, RUNNING) and lab.seen.is_a(thing, "bulb", "motor", "buzzer"):
        return circuits.power(lab, thing)
    return None


def _bring_about(lab: Lab, thing: str, phase: str) -> Procedure[None]:
    substance = thing if lab.seen.room(thing) else (yield from heat.fetch_substance(lab, thing))
    yield from heat.bring_to_phase(lab, substance, phase, gently=phase == LIQUID)


def _looks(lab: Lab) -> Iterator[Goal]:
    yield survey(lab.memory.location or "", "what is here hasn't been seen, or has changed")
    if lab.marked(PLAYER, CHANGED):
        yield Goal(Triplet(PLAYER, LISTED_AFTER, str(lab.memory.step)), "something in it has changed")

"""Which of a plan's steps comes next."""

from __future__ import annotations

from memory.index import Triplet
from memory.relations import CARRIES, IS, OPEN
from pythonian_agents.planning.capacity import Hands, takes
from pythonian_agents.planning.goals import Goal, Task
from pythonian_agents.planning.relations import DROPPED, INVENTORY
from pythonian_agents.planning.situation import Situation, shuts
from pythonian_agents.planning.solver import Step, solve
from pythonian_agents.planning.tour import first_stop

_CUT_OFF = 1e6
"""Stands in for the distance between rooms that no known way joins, so that tours can still be compared."""


def next_step(
    situation: Situation, task: Task, steps: list[Step], lead: Step | None
) -> tuple[Step | None, list[Step]]:
    """The step to do or to walk to, and the one that it makes way for, if any."""
    kept = {fact.object for fact, _ in task.goals if fact.relation == CARRIES}
    hands = Hands(situation.model, steps, kept)
    blocked = [step for step in steps if takes(step) and step.room and not step.after] if hands.full else []
    if not blocked:
        return _first(situation, task, steps, lead), []
    if checking := solve(situation, [Goal(INVENTORY, "the player's hands are full")]).steps:
        return checking[0], []
    put_off = [step for step in blocked if not hands.to_put_down(step, only_here=True)]
    last_resorts = (step for step in put_off if hands.to_put_down(step, only_here=False))
    step = _first(situation, task, _without(steps, put_off), lead) or next(last_resorts, None)
    if step is None or step not in blocked or step.room != situation.here:
        return step, []
    return _freeing_a_hand(situation, hands, step), [step]


def _freeing_a_hand(situation: Situation, hands: Hands, take: Step) -> Step | None:
    burden = hands.to_put_down(take, only_here=True) or hands.to_put_down(take, only_here=False)
    drop = Goal(Triplet(burden or "", IS, DROPPED), f"a free hand is needed to {take.action.what}")
    return next(iter(solve(situation, [drop]).steps), None)


def _first(situation: Situation, task: Task, steps: list[Step], lead: Step | None) -> Step | None:
    if lead not in steps:
        steps, lead = _worth_doing_with_no_search(steps), None
    steps = _least_undone(situation, steps, lead)
    leading = lead.chain() if lead else []
    if local := [step for step in steps if step.room == situation.here and not step.after]:
        # What needs no free hand goes first, what was just put down next to last, and the lead last.
        return min(
            local, key=lambda step: (step in leading, takes(step), *_reach_and_last_held(situation, step))
        )
    if leading and task.explore == "first":
        steps = leading

    def distance(start: str, end: str) -> float:
        return min(situation.routes(start).distance(end), _CUT_OFF)

    stop = first_stop(situation.here, steps, lead, distance)
    return next((step for step in steps if stop and step.room == stop and not step.after), None)


def _worth_doing_with_no_search(steps: list[Step]) -> list[Step]:
    """Cutting and cooking what there is still scores, but opening for a step that can't follow is idle."""
    doable = _without(steps, [step for step in steps if step.sought])
    openings = (step for step in doable if step.fact[1:] == (IS, OPEN) and not step.why)
    return _without(doable, [step for step in openings if step.serves not in doable])


def _least_undone(situation: Situation, steps: list[Step], lead: Step | None) -> list[Step]:
    """Leave for last what walking and searching would undo: shutting things, and then being in a room."""
    arrivals = [step for step in steps if not step.action.command and step is not lead]
    shutting = [step for step in steps if shuts(step.action) and step.room]
    if others := _without(steps, arrivals + shutting):
        return others
    in_the_way = [
        step
        for step in shutting
        for other in steps
        if step.room and other.room and step.action.at in situation.doors_between(step.room, other.room)
    ]
    return _without(steps, arrivals + in_the_way) or _without(steps, arrivals) or steps


def _reach_and_last_held(situation: Situation, step: Step) -> tuple[bool, int]:
    """Whether a step is out of reach, and when what it takes was last held."""
    spans = situation.beliefs.spans(step.fact) if takes(step) else []
    return situation.approach(step.action) is not step.action, (spans[-1].until or 0) if spans else 0


def _without(steps: list[Step], unwanted: list[Step]) -> list[Step]:
    """The steps but these and all that wait for them."""
    gone = set(unwanted)
    for step in steps if gone else ():
        if not gone.isdisjoint(step.after):
            gone.add(step)
    return [step for step in steps if step not in gone]

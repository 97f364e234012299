"""The goals in ALFWorld's task templates."""

from __future__ import annotations

import re
from functools import partial

from memory import atlas
from memory.core import Memory
from memory.index import Triplet
from memory.relations import CARRIES, CLOSED, FACES, IN, IS, ON, PLAYER
from pythonian_agents.domains.alfworld.names import LIT, STATE_AFTER, receptacles, sort_of
from pythonian_agents.planning.goals import Brief, Goal, Task, TaskSource
from pythonian_agents.world.evidence import was_shown

_PLACING = re.compile(
    r"(?P<verb>put|find|clean|heat|cool) (?P<count>an?|some|two) (?:(?P<state>clean|hot|cool) )?"
    r"(?P<sort>[a-z]+) (?:and put (?:it|them) )?(?:in|on) (?P<destination>[a-z]+)"
)
_LOOKING = re.compile(r"(?:look at|examine the) ([a-z]+) (?:under|with) the ([a-z]*lamp)")
_ASKED = "the task asks for it"


def read_own_task(brief: Brief) -> TaskSource | None:
    words = brief.text.lower().strip().removeprefix("your task is to:").strip(" .")
    title = words.capitalize()
    if found := _LOOKING.fullmatch(words):
        return partial(_looking, brief.memory, title, *found.groups())
    if (found := _PLACING.fullmatch(words)) and _of_sort(brief.memory, found["destination"]):
        state, count = found["state"] or STATE_AFTER.get(found["verb"]), 2 if found["count"] == "two" else 1
        return partial(_placing, brief.memory, title, found["sort"], state, count, found["destination"])
    return None


def ruled_out(objective: str) -> tuple[str, str] | None:
    """A sort of thing, and a sort of place that holds none, or the game would have been won at its start."""
    found = _PLACING.fullmatch(objective.strip(" ."))
    is_plain = found and found["verb"] == "put" and found["count"] != "two" and not found["state"]
    return (found["sort"], found["destination"]) if found and is_plain else None


def _looking(memory: Memory, title: str, sort: str, lamp_sort: str) -> Task:
    thing, lamp = (next(iter(_of_sort(memory, each)), each) for each in (sort, lamp_sort))
    goals = [Goal(Triplet(PLAYER, CARRIES, thing), _ASKED), Goal(Triplet(lamp, IS, LIT), _ASKED)]
    if stand := atlas.holder(memory.beliefs, lamp):
        goals.append(Goal(Triplet(PLAYER, FACES, stand), f"the {lamp} is there"))
    return _in_order(memory, title, goals)


def _placing(memory: Memory, title: str, sort: str, state: str | None, count: int, destination: str) -> Task:
    """Until a thing has been seen, the name of its sort stands for it."""
    beliefs, things = memory.beliefs, _of_sort(memory, sort)
    ready = [thing for thing in things if not state or beliefs.holds(thing, IS, state)]

    def delivered(place: str) -> list[str]:
        return [thing for thing in ready if atlas.holder(beliefs, thing) == place]

    def progress(place: str) -> tuple[int, bool]:
        # Of two places that hold one thing each, the one at hand is the one to take from.
        return len(delivered(place)), bool(delivered(place)) and not beliefs.holds(PLAYER, FACES, place)

    place = max(_of_sort(memory, destination), key=progress, default=destination)
    relation, goals = ON if memory.kind(place) == "supporter" else IN, []
    for thing in [*dict.fromkeys([*delivered(place), *things]), *[sort] * count][:count]:
        if thing not in delivered(place):
            goals.append(Goal(Triplet(PLAYER, CARRIES, thing), f"it must go {relation} the {place}"))
        if state:
            goals.append(Goal(Triplet(thing, IS, state), _ASKED))
        goals.append(Goal(Triplet(thing, relation, place), _ASKED))
    return _in_order(memory, title, goals)


def _in_order(memory: Memory, title: str, goals: list[Goal]) -> Task:
    """One goal at a time, since the player has one hand and every change of place is a move."""
    unmet = next((at for at, goal in enumerate(goals) if not was_shown(memory, goal.fact)), len(goals))
    asked = [goal.fact for goal in goals if goal.why == _ASKED]
    return Task(title, tuple(goals[: unmet + 1]), later=tuple(goals[unmet + 1 :]), known=lambda: asked)


def _of_sort(memory: Memory, sort: str) -> list[str]:
    """The things or receptacles whose whereabouts are believed, those that take the fewest moves first."""
    beliefs, places = memory.beliefs, receptacles(memory)

    def moves(name: str) -> float:
        place = name if name in places else atlas.holder(beliefs, name) or ""
        if place == PLAYER:
            return -1
        may_be_closed = memory.kind(place) == "item"
        return (
            (not beliefs.holds(PLAYER, FACES, place)) + beliefs.holds(place, IS, CLOSED) + may_be_closed / 2
        )

    lying = (fact.subject for relation in (IN, ON) for fact in beliefs.match(None, relation))
    names = *beliefs.objects(PLAYER, CARRIES), *places, *lying
    return sorted((name for name in names if sort_of(name) == sort), key=lambda name: (moves(name), name))

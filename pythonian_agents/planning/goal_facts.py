"""What a task calls for, as facts."""

from __future__ import annotations

from collections.abc import Iterable

from memory.core import Memory
from memory.index import Triplet
from memory.relations import AT, IN, IS, ON, PLAYER
from pythonian_agents.planning.goals import Task
from pythonian_agents.planning.model import WorldModel
from pythonian_agents.planning.operators import grounded, variables_in
from pythonian_agents.world.names import meant

_RELATION_TO = {"room": AT, "supporter": ON}


def demanded(task: Task, model: WorldModel, earlier: Iterable[Triplet]) -> dict[Triplet, str]:
    """Its goals, present and earlier, and what the recipes that were read need for the things in them."""
    model.update(task.operators)
    goals = (*earlier, *(fact for fact, _ in (*task.goals, *task.later)))
    facts = dict.fromkeys(task.known() if task.known else goals, "the task")
    named = {name for fact in facts for name in fact.names} - {PLAYER}
    for operator in model.learnt_operators():
        makes_one = any(named.intersection(effect[::2]) for effect in operator.gives)
        if makes_one and not variables_in(operator.needs):
            facts |= dict.fromkeys(grounded(operator.needs, {}), "the recipe")
    return facts


def up_to_date(memory: Memory, facts: Iterable[Triplet], *, loose: bool = False) -> list[Triplet]:
    """Facts that were read before their things were seen, with the names and relations that now fit."""
    found = []
    for subject, relation, object_ in facts:
        if subject and subject != PLAYER:
            subject = meant(memory, subject, loose=loose, rooms=False)
        if relation != IS and isinstance(object_, str):
            object_ = meant(memory, object_, loose=loose)
        if relation == IN:
            relation = _RELATION_TO.get(memory.kind(object_) or "", IN)
        elif (subject, relation) == (PLAYER, AT) and memory.kind(object_) not in (None, "room"):
            continue
        found.append(Triplet(subject, relation, object_))
    return found

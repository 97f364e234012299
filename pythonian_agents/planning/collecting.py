"""The goal reader for "collect everything" and "put all the coins in the chest"."""

from __future__ import annotations

import re

from memory.marks import FIXED, GONE, MARKED
from memory.relations import CARRIES, PLAYER
from pythonian_agents.planning import genre
from pythonian_agents.planning.goals import Brief, Goal, Task, TaskSource
from pythonian_agents.planning.instructions import read_instructions
from pythonian_agents.planning.sequence import facts_of, read_sequence, title_of

_ANYTHING = {"", "item", "thing", "object", "treasure"}


def read_collecting(brief: Brief) -> TaskSource | None:
    orders = read_instructions(brief.text).orders
    order = next((order for order in orders if order.every and not order.forbidden), None)
    if order is None:
        return None
    memory, title, rest = brief.memory, title_of(brief), read_sequence(brief)
    excepted = [other.thing for other in orders if other.forbidden]
    sort = _singular(order.thing)

    asked_for = {other.thing for other in orders if other.verb == "take" and not other.forbidden}
    # Whatever else the text says of a thing, such as "beware of the skull", isn't "take it".
    singled_out = {*re.findall(r"\w+", brief.text.lower())} - {*map(genre.noun, asked_for), sort, order.thing}

    def is_wanted(thing: str) -> bool:
        if any(memory.notes.holds(thing, MARKED, mark) for mark in (FIXED, GONE)):
            return False
        if any(_is_a(thing, _singular(words)) for words in excepted):
            return False
        return genre.noun(thing) not in singled_out if sort in _ANYTHING else _is_a(thing, sort)

    def task() -> Task:
        things = memory.beliefs.objects(PLAYER, CARRIES) if order.verb == "drop" else memory.of_kind("item")
        facts = [fact for thing in things for fact in facts_of(order, thing, brief)]
        goals = tuple(
            Goal(fact, "the task asks for all of them")
            for fact in facts
            if not memory.beliefs.holds(*fact) and is_wanted(fact.object if fact[0] == PLAYER else fact[0])
        )
        others = rest() if rest else Task(title)
        goals += tuple(goal for goal in others.goals if not memory.beliefs.holds(*goal.fact))
        roams = order.verb != "drop" and not order.whereabouts
        return Task(title, goals, "last" if roams else "as needed", roams, others.later)

    return task


def _singular(words: str) -> str:
    return re.sub(r"(?<=[sxo])es$|(?<=[cs]h)es$|(?<!s)s$", "", words)


def _is_a(thing: str, sort: str) -> bool:
    return genre.noun(thing) == genre.noun(sort) and set(sort.split()) <= set(thing.split())

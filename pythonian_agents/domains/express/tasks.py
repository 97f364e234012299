"""A goal reader for each game's task."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable
from fractions import Fraction
from functools import partial

from memory import atlas
from memory.core import Memory
from memory.episodes import Episode
from memory.graph import Edit
from memory.index import Triplet
from memory.relations import AT, CARRIES, IN, IS, PLAYER
from pythonian_agents.domains.express.model import TYPED_AFTER
from pythonian_agents.domains.household.cooking import MEAL
from pythonian_agents.domains.household.operators import EATEN, READ
from pythonian_agents.domains.household.tidy import evidence
from pythonian_agents.english.noun_phrases import head
from pythonian_agents.english.text import word_set
from pythonian_agents.planning.goals import Brief, Goal, Task, TaskSource
from pythonian_agents.planning.operators import Operator
from pythonian_agents.world.attempts import Attempts
from pythonian_agents.world.digest import Digest
from pythonian_agents.world.marks import MARKED, VISITED

_ASKED = "the task asks for it"
_ORDERS = re.compile(r"Simon says, (?:'(.+)'|take these actions in order: (.+))\.")
_PROBLEM = re.compile(r"problem: (add|subtract|multiply|divide) (\d{1,9}) \w+ (\d{1,9})")
_OPERATIONS: dict[str, Callable[[Fraction, Fraction], Fraction]] = {
    "add": operator.add,
    "subtract": lambda part, whole: whole - part,
    "multiply": operator.mul,
    "divide": lambda whole, parts: whole / (parts or 1),
}
_QUANTITY = re.compile(r"(\d{1,9})(?:([kcm]?)[glm])? ")
_STORAGE = word_set("basket hanger holder hook rack shelf stand")
"""Made to keep things, as containers are and seats are not."""
_PREFIXES = {"k": Fraction(1000), "c": Fraction(1, 100), "m": Fraction(1, 1000)}


def _cooking(brief: Brief) -> Task:
    return Task("Cook the meal and eat it", (Goal(Triplet(MEAL, IS, EATEN), _ASKED),))


def _coin(brief: Brief) -> Task:
    """A coin lies in the open, so rooms are searched before containers."""
    is_seen = brief.memory.kind("coin")
    goals = (Goal(Triplet(PLAYER, CARRIES, "coin"), _ASKED),) if is_seen else ()
    return Task("Find the coin", goals, "as needed" if is_seen else "last")


def _map_reading(brief: Brief) -> Task:
    title, is_seen = "Put the coin in the box", brief.memory.kind("coin")
    if not is_seen and not Attempts.of(brief.memory).this_life("read map"):
        return _typing(title, "read map", brief.memory.step, "it may show the way")
    return Task(title, (Goal(Triplet("coin", IN, "box"), _ASKED),))


def _arithmetic(brief: Brief) -> Task:
    title, memory = "Solve the math problem", brief.memory
    reading = Attempts.of(memory).accepted.get("read math problem")
    if not (problem := reading and _PROBLEM.search(reading.episode.text)):
        read, held = Triplet("math problem", IS, READ), Triplet(PLAYER, CARRIES, "math problem")
        return Task(
            title, (Goal(read, _ASKED),), operators=(Operator("read math problem", (read,), (held,)),)
        )
    answer = _OPERATIONS[problem[1]](Fraction(problem[2]), Fraction(problem[3]))
    things = [thing for quantity, thing in _quantities(memory) if quantity == answer]
    goals = tuple(Goal(Triplet(thing, IN, "box"), f"the answer is {answer}") for thing in things[:1])
    return Task(title, goals, "as needed" if goals else "last", search_containers=True)


def _sorting(brief: Brief) -> Task:
    facts = (Triplet(thing, IN, "box") for _, thing in _quantities(brief.memory))
    left = [
        Goal(fact, "it is the least that is left") for fact in facts if not brief.memory.beliefs.holds(*fact)
    ]
    return Task("Sort the things into the box", tuple(left[:1]), later=tuple(left[1:]))


def _quantities(memory: Memory) -> list[tuple[Fraction, str]]:
    """The things whose names begin with an amount, least first."""
    found = ((_QUANTITY.match(thing), thing) for thing in memory.of_kind("item"))
    amounts = [(int(each[1]) * _PREFIXES.get(each[2], Fraction(1)), thing) for each, thing in found if each]
    return sorted(amounts, key=operator.itemgetter(0))


def _pecking_order(brief: Brief) -> Task:
    title, memory, command = "Follow the instructions book", brief.memory, "read instructions book"
    attempts = Attempts.of(memory)
    step = attempts.last_accepted(command, memory.step)
    order = re.search(r"task is to take the (.+)\.", memory.episodes[step].text) if step else None
    if step and order and (attempts.last_accepted(f"take {order[1]}", memory.step) or 0) < step:
        # One of that name may be in hand already.
        return _typing(title, f"take {order[1]}", step, "the book says so")
    if memory.episodes[-1].state != "playing" or (step and not order):
        return Task(title)
    return _typing(title, command, _last_accepted(memory), "it says what to do next")


class _SimonsOrders(Digest):
    def __init__(self) -> None:
        self.pending: list[str] = []
        self.since = 0

    def take_move(self, memory: Memory, episode: Episode, edits: list[Edit]) -> None:
        if given := _ORDERS.search(episode.text):
            self.pending, self.since = [given[1]] if given[1] else given[2].split(", "), episode.step
        elif not episode.failed and self.pending[:1] == [episode.command]:
            self.pending, self.since = self.pending[1:], episode.step

    def take_aside(self, edit: Edit) -> None:
        """Only the game gives orders."""


def simons_order(memory: Memory) -> list[str]:
    """The command that is due, if there is one."""
    return list(_SimonsOrders.of(memory).pending[:1])


def _simon_says(brief: Brief) -> Task:
    title, orders = "Do what Simon says", _SimonsOrders.of(brief.memory)
    return _typing(title, orders.pending[0], orders.since, "Simon says so") if orders.pending else Task(title)


def _typing(title: str, command: str, since: int, why: str) -> Task:
    """The task of giving a command once more, whatever it does."""
    fact = Triplet(command, TYPED_AFTER, str(since))
    return Task(title, (Goal(fact, why),), operators=(Operator(command, (fact,)),), since=since)


def _last_accepted(memory: Memory) -> int:
    return next((step for step in range(memory.step, 0, -1) if not memory.episodes[step].failed), 0)


def _putting_away(brief: Brief) -> Task:
    """All that lies on a floor is astray. It is gathered, and then tried in its likeliest places."""
    title, memory = "Put everything in its place", brief.memory
    things, places = evidence.histories(memory, brief.knowledge), evidence.places(memory)
    known = partial(evidence.proven, memory, things)
    astray = [each.thing for each in things if memory.beliefs.value(each.thing, AT)]
    if astray or _has_rooms_left(memory):
        goals = tuple(Goal(Triplet(PLAYER, CARRIES, thing), "it lies on the floor") for thing in astray)
        return Task(title, goals, "first", known=known)
    if not (things and places):
        return Task(title)
    # numpy takes a tenth of a second to import, and only this game needs it.
    from pythonian_agents.domains.household.tidy.placements import Placements

    unplaced = sum(each.rewarded is None for each in things)
    # Of places that are as likely, the last is tried first.
    ordered = sorted(
        places, key=lambda place: (place.relation == IN or head(place.name) in _STORAGE, place.room)
    )
    return Task(title, tuple(Placements(brief, things, ordered, unplaced).goals()), known=known)


def _has_rooms_left(memory: Memory) -> bool:
    is_unvisited = any(not memory.notes.holds(room, MARKED, VISITED) for room in memory.of_kind("room"))
    return is_unvisited or bool(atlas.unexplored_exits(memory.beliefs))


_TASKS: dict[str, Callable[[Brief], Task]] = {
    "Check the cookbook in the kitchen for the recipe": _cooking,
    "place them in their usual locations": _putting_away,
    "search the environment and find the coin": _coin,
    "take the coin that is located in the": _map_reading,
    "solve the math problem": _arithmetic,
    "sort objects by quantity": _sorting,
    "do exactly what Simon says": _simon_says,
    "read and follow the instructions book": _pecking_order,
}


def read_own_task(brief: Brief) -> TaskSource | None:
    return next((partial(task, brief) for words, task in _TASKS.items() if words in brief.text), None)

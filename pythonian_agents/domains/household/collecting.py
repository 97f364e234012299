"""The goal reader for orders about every thing of a sort: "collect everything", "put all the coins away"."""

from __future__ import annotations

import re
from dataclasses import replace

from memory import atlas
from memory.index import Triplet
from memory.relations import AT, CARRIES, IN, IS, ON, OPEN, PLAYER
from pythonian_agents.domains.household.clues import is_vague
from pythonian_agents.domains.household.instructions import Order, read_instructions
from pythonian_agents.domains.household.sequence import facts_of, read_sequence, title_of
from pythonian_agents.english import kinds
from pythonian_agents.english.noun_phrases import head
from pythonian_agents.planning.goals import Brief, Goal, Task, TaskSource
from pythonian_agents.planning.relations import INVENTORY, NEAR
from pythonian_agents.world.marks import FIXED, GONE, MARKED, SEARCHED, VISITED
from pythonian_agents.world.names import meant

_CARRYING = ("take", "find", "put", "drop")
_ANYTHING = {"", "item", "thing", "object", "treasure"}
_FAMILIES = {"key": kinds.is_key, "note": kinds.is_text, "clue": kinds.is_text}
_HERE = re.compile(r"(?:things?|items|objects) here\b|\bin (?:this|the) room\b(?! \w)")


def read_collecting(brief: Brief) -> TaskSource | None:
    wanted = [order for order in read_instructions(brief.text).orders if not order.forbidden]
    # Beside other orders, "open every chest" is advice on how to carry them out.
    order = next((o for o in wanted if o.every and (o.verb in _CARRYING or len(wanted) == 1)), None)
    return _Collecting(brief, order).task if order else None


class _Collecting:
    def __init__(self, brief: Brief, order: Order) -> None:
        self._brief, self._memory, self._order = brief, brief.memory, order
        self._title, self._rest = title_of(brief), read_sequence(brief)
        self._sort = _singular(order.thing)
        text, orders = brief.text.lower(), read_instructions(brief.text).orders
        self._excepted = [_singular(other.thing) for other in orders if other.forbidden]
        asked_for = {head(o.thing) for o in orders if o.verb == "take" and not o.forbidden}
        # Whatever else the text says of a thing, such as "beware of the skull", isn't "take it".
        self._singled_out = {*re.findall(r"\w+", text)} - asked_for - {self._sort}
        self._source = next((place for _, place in order.whereabouts if not is_vague(place)), None)
        if _HERE.search(text):
            self._source = atlas.location(brief.memory.beliefs.as_of(brief.since))

    def task(self) -> Task:
        beliefs, verb = self._memory.beliefs, self._order.verb
        source = self._source and meant(self._memory, self._source, loose=self._brief.loose)
        unmet = [
            fact
            for thing in self._candidates()
            for fact in facts_of(self._order, thing, self._brief)
            if not beliefs.holds(*fact) and self._is_wanted(thing) and self._comes_from(thing, source)
        ]
        goals = [Goal(fact, "the task asks for all of them") for fact in unmet]
        if source and not {SEARCHED, VISITED} & {*self._memory.notes.objects(source, MARKED)}:
            is_shut = self._memory.kind(source) == "container"
            look = Triplet(source, IS, OPEN) if is_shut else Triplet(PLAYER, NEAR, source)
            goals.append(Goal(look, "what it holds hasn't been seen"))
        rest = self._rest() if self._rest else Task("")
        task = Task(self._title, (*goals, *rest.goals), later=rest.later)
        if source:
            return task
        if verb == "drop":
            return replace(task, goals=(Goal(INVENTORY, "it may hold more than is known"), *task.goals))
        # Exploring opens doors, so closing them has to wait for it.
        if verb in ("close", "lock"):
            return replace(task, explore="first")
        return replace(task, explore="last", search_containers=verb in (*_CARRYING, "read"))

    def _candidates(self) -> list[str]:
        memory, verb = self._memory, self._order.verb
        if verb == "drop":
            return memory.beliefs.objects(PLAYER, CARRIES)
        if verb in ("open", "close", "lock", "unlock"):
            return memory.of_kind("container") + memory.of_kind("door")
        return [] if verb == "go" else memory.of_kind("item")

    def _is_wanted(self, thing: str) -> bool:
        marks = self._memory.notes.objects(thing, MARKED)
        if GONE in marks or (FIXED in marks and self._order.verb in _CARRYING):
            return False
        if any(_is_a(thing, sort) for sort in self._excepted):
            return False
        if self._sort in _ANYTHING:
            return head(thing) not in self._singled_out
        return self._sort == self._memory.kind(thing) or _is_a(thing, self._sort)

    def _comes_from(self, thing: str, source: str | None) -> bool:
        beliefs = self._memory.beliefs
        places = [place for relation in (AT, IN, ON) for _, _, place in beliefs.ever(thing, relation)]
        return not source or any(source in (place, beliefs.value(place, AT)) for place in places)


def _singular(words: str) -> str:
    return re.sub(r"(?<=[sxo])es$|(?<=[cs]h)es$|(?<!s)s$", "", words)


def _is_a(thing: str, sort: str) -> bool:
    if sort in _FAMILIES:
        return _FAMILIES[sort](thing)
    return head(thing) == head(sort) and set(sort.split()) <= set(thing.split())
